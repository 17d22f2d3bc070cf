package main

import (
	"encoding/binary"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/sys/unix"
)

// rewrites holds each command that changes a file, with a text before and after.
var rewrites = []struct{ command, before, after string }{
	{"fmt", "print     1;\n", "print 1;\n"},
	{"check --fix", "print 1\n", "print 1;\n"},
	{"test --update", "print 1;\n", "print 1; // expect: 1\n"},
}

const (
	accessACL  = "system.posix_acl_access"
	defaultACL = "system.posix_acl_default"
)

// writableByNobody returns an ACL as Linux stores it. The user 65534 may write, and the group may not.
func writableByNobody() []byte {
	type entry struct {
		Tag, Permissions uint16
		ID               uint32
	}
	const version, owner, user, group, mask, others = 2, 0x01, 0x02, 0x04, 0x10, 0x20
	acl, _ := binary.Append(binary.LittleEndian.AppendUint32(nil, version), binary.LittleEndian,
		[]entry{{owner, 6, 0}, {user, 6, 65534}, {group, 4, 0}, {mask, 6, 0}, {others, 0, 0}})
	return acl
}

// metadata describes all about a file that a rewrite must keep.
func metadata(s *session, path string) string {
	var stat unix.Stat_t
	s.check(unix.Stat(path, &stat))
	description := fmt.Sprintf("mode %o, owner %d:%d, %d links", stat.Mode, stat.Uid, stat.Gid, stat.Nlink)
	for _, name := range []string{accessACL, "user.note"} {
		value := make([]byte, 4096)
		if size, err := unix.Getxattr(path, name, value); err == nil {
			description += fmt.Sprintf(", %s=%.64x", name, value[:size])
		}
	}
	return description
}

func (s *session) wantText(name, want string) {
	s.Helper()
	text, err := os.ReadFile(filepath.Join(s.Dir, name))
	s.check(err)
	if string(text) != want {
		s.Errorf("%s holds %.100q, want %.100q", name, text, want)
	}
}

func (s *session) wantNoTemporaryFile() {
	s.Helper()
	if left, _ := filepath.Glob(filepath.Join(s.Dir, ".*")); len(left) > 0 {
		s.Errorf("left behind: %v", left)
	}
}

func TestARewriteChangesOnlyTheText(t *testing.T) {
	for name, setUp := range map[string]func(path string) error{
		"setgid":         func(path string) error { return unix.Chmod(path, 0o2751) },
		"owner":          func(path string) error { return os.Chown(path, 65534, 65533) },
		"attribute":      func(path string) error { return unix.Setxattr(path, "user.note", []byte("mine"), 0) },
		"long attribute": func(path string) error { return unix.Setxattr(path, "user.note", make([]byte, 2000), 0) },
		"ACL":            func(path string) error { return unix.Setxattr(path, accessACL, writableByNobody(), 0) },
		"folder's ACL":   func(path string) error { return unix.Setxattr(filepath.Dir(path), defaultACL, writableByNobody(), 0) },
		"hard link":      func(path string) error { return os.Link(path, filepath.Join(filepath.Dir(path), "b.lox")) },
	} {
		for _, rewrite := range rewrites {
			t.Run(name+"/"+rewrite.command, func(t *testing.T) {
				s := prepare(t, rewrite.before, strings.Fields(rewrite.command+" .")...)
				path := filepath.Join(s.Dir, "a.lox")
				if err := setUp(path); err != nil {
					t.Skipf("this user or file system cannot make such a file: %v", err)
				}
				before := metadata(s, path)
				s.begin()
				s.wantStatus(0)
				s.wantText("a.lox", rewrite.after)
				s.wantNoTemporaryFile()
				if after := metadata(s, path); after != before {
					t.Errorf("before: %s\nafter: %s", before, after)
				}
			})
		}
	}
}

// The disk has room for the temporary copy, but not for the file to grow as well.
func TestAFullDiskSparesAFileThatIsWrittenInPlace(t *testing.T) {
	page := os.Getpagesize()
	text := strings.Repeat("a=1;", page/4)
	s := prepare(t, text)
	shell := func(script string) *exec.Cmd {
		mount := fmt.Sprintf("mkdir -p disk && mount -t tmpfs -o size=%d none disk && cd disk && ", 3*page)
		command := exec.Command("unshare", "--map-root-user", "--mount", "sh", "-c", mount+script)
		command.Dir = s.Dir
		return command
	}
	if err := shell("true").Run(); err != nil {
		t.Skipf("needs the right to mount a small disk: %v", err)
	}
	output, err := shell("cp ../a.lox . && ln a.lox b && lectern fmt a.lox; echo $?; ls -A; cmp a.lox ../a.lox").CombinedOutput()
	if want := "lectern: cannot rewrite a.lox: no space left on device\n74\na.lox\nb\n"; err != nil || string(output) != want {
		t.Errorf("got %v and %q", err, output)
	}
}

func TestOneCtrlCStopsARewriteOfManyFiles(t *testing.T) {
	const count = 200
	for _, rewrite := range rewrites {
		t.Run(rewrite.command, func(t *testing.T) {
			// The last file never ends, so the command cannot finish first. `test` reads
			// all its files before it runs any, so it gets a loop in place of a pipe.
			s := prepare(t, rewrite.before, strings.Fields(rewrite.command+" . last.lox")...)
			if strings.HasPrefix(rewrite.command, "test") {
				s.Args = append(s.Args, "--timeout", "0")
				s.save("last.lox", "while (true) {}")
			} else {
				s.check(unix.Mkfifo(filepath.Join(s.Dir, "last.lox"), 0o600))
			}
			for i := range count {
				name := fmt.Sprintf("f%03d.lox", i)
				s.save(name, rewrite.before)
				if i%2 == 0 {
					s.check(os.Link(filepath.Join(s.Dir, name), filepath.Join(s.Dir, name+".link")))
				}
			}
			s.begin()
			awaitFile(t, filepath.Join(s.Dir, "f005.lox"), func(text string) bool { return text == rewrite.after })
			s.check(s.Process.Signal(os.Interrupt))
			s.wantStatus(130)
			s.wantNoTemporaryFile()
			for i := range count {
				text, err := os.ReadFile(filepath.Join(s.Dir, fmt.Sprintf("f%03d.lox", i)))
				if err != nil || string(text) != rewrite.before && string(text) != rewrite.after {
					t.Errorf("file %d: got %v and %q", i, err, text)
				}
			}
		})
	}
}
