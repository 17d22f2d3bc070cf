package lsp

import (
	"strings"

	"go.lsp.dev/uri"
)

// A documentURI is a URI as the client spelled it, and in the canonical form.
// Answers use the client's spelling, since editors ignore names they do not know.
type documentURI struct{ spelled, canonical uri.URI }

// parseURI takes any name, since it serves to tell documents apart even if it is no URI.
func parseURI(name string) documentURI {
	d := documentURI{spelled: uri.URI(name), canonical: uri.URI(name)}
	// Some editors write a Windows share as a path: file:////server/share (RFC 8089, E.3.2).
	if share, found := strings.CutPrefix(name, "file:////"); found {
		name = "file://" + strings.TrimLeft(share, "/")
	}
	if canonical, err := uri.Parse(name); err == nil && name != "" {
		d.canonical = canonical
	}
	return d
}

func (d *documentURI) UnmarshalText(text []byte) error {
	*d = parseURI(string(text))
	return nil
}

func (d documentURI) MarshalText() ([]byte, error) { return []byte(d.spelled), nil }

// named is an object that names a document or a folder.
type named struct {
	URI documentURI `json:"uri"`
}

func (n named) canonical() uri.URI { return n.URI.canonical }
