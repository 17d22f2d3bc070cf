package source

// IsWordByte reports whether a byte is an ASCII letter, a digit or `_`.
func IsWordByte(c byte) bool { return (c|0x20)-'a' < 26 || c-'0' < 10 || c == '_' }
