//go:build !linux

package sourcefile

// makeAlike always fails here. A file on macOS or Windows has a time of creation,
// and perhaps an ACL or further streams, which a new file would not have.
func makeAlike(_, _ string) bool { return false }
