package lsp

import (
	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

// noParams stands for parameters that are not read.
type noParams struct{}

// require checks that an object has some fields, and that its positions are
// whole. The library's decoder would take what is missing for zero.
func require(object protocol.LSPObject, names ...string) error {
	for _, name := range names {
		if isNull(object[name]) {
			return invalidParams("the field %q is missing", name)
		}
		var parts []string
		switch name {
		case "range":
			parts = []string{"start", "end"}
		case "position", "start", "end":
			parts = []string{"line", "character"}
		default:
			continue
		}
		inner, _ := decode[protocol.LSPObject](object[name])
		if err := require(orZero(inner), parts...); err != nil {
			return err
		}
	}
	return nil
}

func decode[P any](raw []byte) (*P, error) {
	params := new(P)
	if _, unread := any(params).(*noParams); unread {
		return params, nil
	}
	if isNull(raw) {
		return nil, invalidParams("the parameters are missing")
	}
	if err := protocol.Unmarshal(raw, params); err != nil {
		return nil, invalidParams("%v", err)
	}
	return params, nil
}

func isNull(raw []byte) bool { return len(raw) == 0 || string(raw) == "null" }

// encode returns the JSON of one of our own values, which cannot fail.
func encode(value any) protocol.LSPAny {
	raw, err := protocol.Marshal(value)
	if err != nil {
		panic(err)
	}
	return raw
}

func invalidParams(format string, args ...any) error {
	return jsonrpc2.Errorf(jsonrpc2.InvalidParams, format, args...)
}
