package main

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestFullDiskLeavesTheOldFile(t *testing.T) {
	folder := t.TempDir()
	path := filepath.Join(folder, "out.rle")
	must(t, os.WriteFile(path, []byte("old"), 0o600))
	err := replaceFile(path, func(w io.Writer) error {
		_, err := io.WriteString(w, strings.Repeat("new", 1<<16))
		return errors.Join(err, syscall.ENOSPC)
	})
	if !errors.Is(err, syscall.ENOSPC) {
		t.Errorf("got %v, want ENOSPC", err)
	}
	if diff := cmp.Diff(map[string]string{"out.rle": "old"}, contents(t, folder)); diff != "" {
		t.Error(diff)
	}
}

func writeNew(w io.Writer) error {
	_, err := io.WriteString(w, "new")
	return err
}

func needLinks(t *testing.T) {
	t.Helper()
	if runtime.GOOS == "windows" || runtime.GOARCH == "wasm" {
		t.Skip("needs symbolic links and permission bits")
	}
}

func TestReplacingKeepsLinksAndPermissions(t *testing.T) {
	needLinks(t)
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("target", []byte("old"), 0o600))
	must(t, os.Chmod("target", 0o662))
	must(t, os.Symlink("target", "link"))
	must(t, replaceFile("link", writeNew))
	if diff := cmp.Diff(map[string]string{"target": "new", "link": "new"}, contents(t, ".")); diff != "" {
		t.Error(diff)
	}
	info, err := os.Stat("target")
	must(t, err)
	if info.Mode().Perm() != 0o662 {
		t.Errorf("the file is now %v", info.Mode())
	}
}

func TestADanglingLinkGetsItsFile(t *testing.T) {
	needLinks(t)
	t.Chdir(t.TempDir())
	must(t, os.MkdirAll("deep/folder", 0o700))
	for link, target := range map[string]string{
		"first": "shortcut/second", "shortcut": "deep/folder", "deep/folder/second": "../file",
		"circle": "circle", "astray": "missing/file",
	} {
		must(t, os.Symlink(target, link))
	}
	must(t, replaceFile("first", writeNew))
	if text, err := os.ReadFile("deep/file"); string(text) != "new" {
		t.Errorf("the end of the links has %q, %v", text, err)
	}
	for _, link := range []string{"circle", "astray"} {
		if checkReplaceable(link) == nil || replaceFile(link, writeNew) == nil {
			t.Errorf("writing to %s is not refused", link)
		}
	}
	for _, link := range []string{"first", "deep/folder/second", "circle", "astray"} {
		if _, err := os.Readlink(link); err != nil {
			t.Error(err)
		}
	}
}

func TestAFileThatCannotTakeItsPlaceIsKept(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("out-kept.rle.gz", []byte("old"), 0o600))
	err := replaceFile("out.rle.gz", func(w io.Writer) error {
		must(t, os.Mkdir("out.rle.gz", 0o700))
		return writeNew(w)
	})
	if err == nil || !strings.HasSuffix(err.Error(), "; the result is kept in out-kept-2.rle.gz") {
		t.Errorf("got %v", err)
	}
	must(t, os.Remove("out.rle.gz"))
	if diff := cmp.Diff(map[string]string{"out-kept.rle.gz": "old", "out-kept-2.rle.gz": "new"}, contents(t, ".")); diff != "" {
		t.Error(diff)
	}
}
