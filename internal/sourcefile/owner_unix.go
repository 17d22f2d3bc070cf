//go:build unix

package sourcefile

import (
	"os"
	"syscall"
)

// keepOwner gives a new file the group and owner of the old one, as far as the
// system lets this user.
func keepOwner(file *os.File, old os.FileInfo) {
	if stat, ok := old.Sys().(*syscall.Stat_t); ok {
		_ = file.Chown(-1, int(stat.Gid))
		_ = file.Chown(int(stat.Uid), -1)
	}
}
