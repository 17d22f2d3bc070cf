package source

// A ByteSet finds some bytes in a long text, several times as fast as [strings.IndexAny].
type ByteSet [256]uint8

// NewByteSet returns the set of the bytes in a string.
func NewByteSet(members string) *ByteSet {
	var set ByteSet
	for i := range len(members) {
		set[members[i]] = 1
	}
	return &set
}

// Index returns the offset of the first member from an offset on, or else the text's length.
func (s *ByteSet) Index(text string, at int) int {
	for ; at+8 <= len(text); at += 8 {
		if t := text[at : at+8]; s[t[0]]|s[t[1]]|s[t[2]]|s[t[3]]|s[t[4]]|s[t[5]]|s[t[6]]|s[t[7]] != 0 {
			break
		}
	}
	for at < len(text) && s[text[at]] == 0 {
		at++
	}
	return at
}
