package sourcefile

import (
	"errors"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"lectern/analysis/source"
)

// Encode returns new text in the file's encoding, with its byte order mark.
func (f *File) Encode(text string) ([]byte, error) {
	scheme := encoding.Nop
	switch {
	case strings.HasPrefix(f.stored, source.ByteOrderMark):
		text = source.ByteOrderMark + text
	case strings.HasPrefix(f.stored, "\xFF\xFE"):
		scheme = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case strings.HasPrefix(f.stored, "\xFE\xFF"):
		scheme = unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	}
	if scheme != encoding.Nop && f.Text != "" {
		// Decoding replaces what is not valid, so writing it back would lose that.
		if again, err := scheme.NewEncoder().String(f.Text); err != nil || again != f.stored {
			return nil, failure("rewrite", f.Name, errors.New("it is not valid UTF-16"))
		}
	}
	return scheme.NewEncoder().Bytes([]byte(text))
}
