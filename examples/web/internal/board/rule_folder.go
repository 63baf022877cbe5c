package board

import (
	"bytes"
	"io/fs"
	"strings"
	"time"
)

// A ruleFolder holds the rule files that the user has opened, by their names in lower case. It is an [fs.FS]
// that cannot be listed. (That of testing/fstest would make the download longer.)
type ruleFolder map[string][]byte

func (f ruleFolder) add(ruleName string, file []byte) { f[strings.ToLower(ruleName)+".rule"] = file }

func (f ruleFolder) Open(name string) (fs.File, error) {
	content, ok := f[strings.ToLower(name)]
	if !ok {
		return nil, fs.ErrNotExist
	}
	return ruleFile{bytes.NewReader(content), name}, nil
}

// A ruleFile is an [fs.File], and its own [fs.FileInfo].
type ruleFile struct {
	*bytes.Reader
	name string
}

func (f ruleFile) Stat() (fs.FileInfo, error) { return f, nil }
func (f ruleFile) Close() error               { return nil }
func (f ruleFile) Name() string               { return f.name }
func (f ruleFile) Mode() fs.FileMode          { return 0 }
func (f ruleFile) ModTime() time.Time         { return time.Time{} }
func (f ruleFile) IsDir() bool                { return false }
func (f ruleFile) Sys() any                   { return nil }
