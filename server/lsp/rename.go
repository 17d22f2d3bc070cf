package lsp

import (
	"errors"

	"go.lsp.dev/protocol"

	"lectern/analysis/ide"
)

func prepareRename(v *view, params *protocol.PrepareRenameParams) (any, error) {
	span, err := ide.PrepareRename(v.file, v.offset(params.Position))
	if errors.Is(err, ide.ErrNothingToRename) {
		return nil, nil
	}
	if err != nil {
		return nil, requestFailed(err)
	}
	return &protocol.PrepareRenamePlaceholder{Range: v.rangeOf(span), Placeholder: v.source.Slice(span)}, nil
}

func rename(v *view, params *protocol.RenameParams) (any, error) {
	edits, err := ide.Rename(v.file, v.offset(params.Position), params.NewName)
	if err != nil {
		return nil, requestFailed(err)
	}
	return v.workspaceEdit(edits), nil
}
