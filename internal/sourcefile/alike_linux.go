package sourcefile

import (
	"maps"
	"os"
	"strings"

	"golang.org/x/sys/unix"
)

// makeAlike gives a new file the owner, group and permissions of an old one. It
// reports whether the new one can then take the old one's place unnoticed.
func makeAlike(newPath, oldPath string) bool {
	var old unix.Stat_t
	if unix.Stat(oldPath, &old) != nil || old.Nlink > 1 {
		return false
	}
	oldAttributes, oldError := extendedAttributes(oldPath)
	newAttributes, newError := extendedAttributes(newPath)
	if oldError != nil || newError != nil || !maps.Equal(oldAttributes, newAttributes) || flags(oldPath) != flags(newPath) {
		return false
	}
	return unix.Chown(newPath, int(old.Uid), int(old.Gid)) == nil && unix.Chmod(newPath, old.Mode&^unix.S_IFMT) == nil
}

// extendedAttributes returns those of a file, among which are its ACL and its
// SELinux label. It fails if they are unusually long.
func extendedAttributes(path string) (map[string]string, error) {
	buffer := make([]byte, 1024)
	size, err := unix.Listxattr(path, buffer)
	if err != nil {
		return nil, err
	}
	attributes := map[string]string{}
	for name := range strings.FieldsFuncSeq(string(buffer[:size]), func(r rune) bool { return r == 0 }) {
		size, err := unix.Getxattr(path, name, buffer)
		if err != nil {
			return nil, err
		}
		attributes[name] = string(buffer[:size])
	}
	return attributes, nil
}

// flags returns what `chattr` sets, or 0 on a file system that has no such flags.
func flags(path string) uint32 {
	file, err := os.Open(path)
	if err != nil {
		return 0
	}
	defer file.Close()
	bits, _ := unix.IoctlGetUint32(int(file.Fd()), unix.FS_IOC_GETFLAGS)
	return bits
}
