package sourcefile

import (
	"bytes"
	"errors"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"lectern/analysis/source"
)

// Encode returns new text in the file's encoding, with its byte order mark.
func (f *File) Encode(text string) ([]byte, error) {
	scheme := encoding.Nop
	switch {
	case bytes.HasPrefix(f.stored, []byte(source.ByteOrderMark)):
		text = source.ByteOrderMark + text
	case bytes.HasPrefix(f.stored, []byte{0xFF, 0xFE}):
		scheme = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case bytes.HasPrefix(f.stored, []byte{0xFE, 0xFF}):
		scheme = unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	}
	if scheme != encoding.Nop && f.Text != "" {
		// Decoding replaces what is not valid, so writing it back would lose that.
		if again, err := scheme.NewEncoder().Bytes([]byte(f.Text)); err != nil || !bytes.Equal(again, f.stored) {
			return nil, failure("rewrite", f.Name, errors.New("it is not valid UTF-16"))
		}
	}
	return scheme.NewEncoder().Bytes([]byte(text))
}
