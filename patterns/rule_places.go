package patterns

import (
	"archive/zip"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"path"
	"strings"
	"unicode"
	"unicode/utf8"
)

// This file has the places where a rule file may be: a zip file, and folders. For the pattern's own text, see ownRules.

// A rulePlace may hold rule files. Its String is for errors.
type rulePlace interface {
	fmt.Stringer
	// ruleFiles yields the files whose names have a stem, the likeliest first. With an error a file has only its name.
	ruleFiles(stem string, limits Limits) iter.Seq2[ruleFile, error]
}

type ruleFile struct{ name, text string }

var ruleExtensions = [...]string{".rule", ".table", ".tree"}

// isRuleFileName reports whether a rule's name can be looked for, and can stand in a header and after @RULE.
func isRuleFileName(name string) bool {
	const longest = 255 - len(".table") // what file systems allow
	isBarred := func(c rune) bool {
		return isBlank(c) || !unicode.IsGraphic(c) || c == utf8.RuneError || strings.ContainsRune(":=#$!,;", c)
	}
	return name != "" && len(name) <= longest && !strings.ContainsFunc(name, isBarred)
}

// fileStem returns the name of a rule's file, less its extension. As in Golly a slash becomes _, so it is never a path.
func fileStem(name string) string {
	return strings.ReplaceAll(strings.ReplaceAll(name, "/", "_"), `\`, "_")
}

// A ruleFolder is a folder that a Decoder has been given. They form a list, so that a Decoder stays comparable.
type ruleFolder struct {
	label   string
	files   fs.FS
	earlier *ruleFolder
}

func (f *ruleFolder) String() string { return f.label }

func (f *ruleFolder) ruleFiles(stem string, limits Limits) iter.Seq2[ruleFile, error] {
	return func(yield func(ruleFile, error) bool) {
		for name := range f.namesWith(stem) {
			info, err := fs.Stat(f.files, name)
			if errors.Is(err, fs.ErrPermission) && !yield(ruleFile{name: name}, err) {
				return
			}
			if err != nil || !info.Mode().IsRegular() { // to open a pipe would wait for ever
				continue
			}
			text, err := f.read(name, limits)
			if !yield(ruleFile{name, text}, err) {
				return
			}
		}
	}
}

// namesWith yields the names that a rule's file may have, and then those in the folder that differ from them only in case.
// Patterns saved on macOS and Windows rely on that.
func (f *ruleFolder) namesWith(stem string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, extension := range ruleExtensions {
			if !yield(stem + extension) {
				return
			}
		}
		entries, _ := fs.ReadDir(f.files, ".") // a folder that cannot be listed has no more to offer
		for _, extension := range ruleExtensions {
			for _, entry := range entries {
				name := entry.Name()
				if name != stem+extension && strings.EqualFold(name, stem+extension) && !yield(name) {
					return
				}
			}
		}
	}
}

func (f *ruleFolder) read(name string, limits Limits) (string, error) {
	file, err := f.files.Open(name)
	if err != nil {
		return "", err
	}
	defer file.Close()
	return readRuleFile(file, limits)
}

// zippedRules are the rule files in any folder of a zip file.
type zippedRules struct {
	archive  *zip.Reader
	unpacked int64 // the bytes so far, which together are held to the limit
}

func (*zippedRules) String() string { return "the zip file" }

func (z *zippedRules) ruleFiles(stem string, limits Limits) iter.Seq2[ruleFile, error] {
	return func(yield func(ruleFile, error) bool) {
		for _, extension := range ruleExtensions {
			for _, file := range z.archive.File {
				if !strings.EqualFold(path.Base(file.Name), stem+extension) || isHidden(file) {
					continue
				}
				text, err := z.read(file, limits)
				if !yield(ruleFile{file.Name, text}, err) {
					return
				}
			}
		}
	}
}

func (z *zippedRules) read(file *zip.File, limits Limits) (string, error) {
	if z.unpacked > limits.Bytes {
		return "", limits.pastBytes()
	}
	data, err := unzip(file, limits)
	if err != nil {
		z.unpacked += limits.Bytes // how much it took is not known
		return "", err
	}
	z.unpacked += int64(len(data))
	return textOf(data)
}
