package lsp

import (
	"context"

	"go.lsp.dev/protocol"
)

// initializeParams has the fields that the server reads.
type initializeParams struct {
	ProcessID    *int32                      `json:"processId"`
	ClientInfo   protocol.ClientInfo         `json:"clientInfo"`
	RootURI      *documentURI                `json:"rootUri"`
	Folders      []named                     `json:"workspaceFolders"`
	Capabilities protocol.ClientCapabilities `json:"capabilities"`
	Options      protocol.LSPAny             `json:"initializationOptions"`
}

func (s *server) initialize(_ context.Context, raw []byte) (work, error) {
	// Editors bend the protocol in small ways, and one odd field should not cost the user a server.
	params, err := decode[initializeParams](withoutOddFields(raw, func(value []byte) bool {
		_, err := decode[initializeParams](value)
		return err == nil
	}))
	if err != nil {
		return nil, err
	}
	s.phase = serving
	s.client = readFeatures(&params.Capabilities)
	s.client.neovim = params.ClientInfo.Name == "Neovim"
	s.configuration.initial = s.readSettings(defaultSettings(), params.Options)
	s.configuration.current = s.configuration.initial
	s.folders = each(params.Folders, named.canonical)
	if len(s.folders) == 0 && params.RootURI != nil {
		s.folders = append(s.folders, params.RootURI.canonical)
	}
	if params.ProcessID != nil {
		s.watchEditor(int(*params.ProcessID))
	}
	s.spawn(s.watchProjects)
	s.Log.Info("serving", "client", params.ClientInfo.Name, "version", s.Version)
	return answer(&protocol.InitializeResult{
		Capabilities: capabilities(&s.client),
		ServerInfo:   protocol.ServerInfo{Name: "lectern", Version: protocol.NewOptional(s.Version)},
	}), nil
}

// withoutOddFields returns a JSON value without the fields, at any depth, that keep it from fitting.
func withoutOddFields(value []byte, fits func([]byte) bool) []byte {
	object, err := decode[protocol.LSPObject](value)
	if err != nil || fits(value) {
		return value
	}
	kept := protocol.LSPObject{}
	for name, field := range *object {
		fitsAlone := func(field []byte) bool { return fits(encode(protocol.LSPObject{name: field})) }
		field = withoutOddFields(field, fitsAlone)
		if fitsAlone(field) {
			kept[name] = field
		}
	}
	return encode(kept)
}
