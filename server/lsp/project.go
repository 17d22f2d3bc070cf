package lsp

import (
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"lectern/analysis/diag"
	"lectern/internal/sourcefile"
	"lectern/interp/project"
)

// A projectFile is a lectern.toml, as it was last read.
type projectFile struct {
	text string
	// settings are from the last text that had no mistake.
	settings *project.Settings
	isBroken bool
}

// noSettings are those of a document that has no such file above it.
var noSettings project.Settings

// projectInterval is how often the files are looked at. Editors cannot be relied on
// to tell of changes, least of all above the workspace, and a look takes microseconds.
const projectInterval = 200 * time.Millisecond

func (s *server) watchProjects() {
	for tick := time.Tick(projectInterval); ; {
		select {
		case <-tick:
			s.onReadLoop(s.refreshProjects)
		case <-s.ctx.Done():
			return
		}
	}
}

// refreshProjects analyses again each document whose settings have changed.
func (s *server) refreshProjects() {
	byFolder, inUse := map[string]*project.Settings{}, map[string]bool{}
	for name, d := range s.documents {
		folder := folderOf(name)
		if byFolder[folder] == nil {
			var path string
			byFolder[folder], path = s.settingsIn(folder)
			inUse[path] = true
		}
		if byFolder[folder] != d.settings {
			d.settings = byFolder[folder]
			before := d.current.Load()
			s.replace(d, before.version, before.source)
		}
	}
	for path, file := range s.projects {
		if !inUse[path] {
			s.markProject(path, file, nil)
			delete(s.projects, path)
		}
	}
}

// folderOf returns that of a document's file, or "" if it has none.
func folderOf(name uri.URI) string {
	if !name.IsFile() {
		return ""
	}
	return filepath.Dir(name.FsPath())
}

// settingsIn returns the settings for a folder and their path. The pointer stays the same until they change.
func (s *server) settingsIn(folder string) (settings *project.Settings, path string) {
	if folder != "" {
		path = project.Find(folder)
	}
	if path == "" {
		return &noSettings, ""
	}
	file := s.projects[path]
	if file == nil {
		file = &projectFile{settings: &noSettings}
		s.projects[path] = file
	}
	stored, err := sourcefile.Read(path)
	if err != nil || stored.Text == file.text {
		return file.settings, path
	}
	file.text = stored.Text
	parsed, err := project.Parse(stored.File)
	mistake, _ := errors.AsType[*diag.Diagnostic](err)
	s.markProject(path, file, mistake)
	if err == nil {
		file.settings = &parsed
	}
	return file.settings, path
}

// markProject shows the mistake in a file of settings, or clears the last one.
func (s *server) markProject(path string, file *projectFile, mistake *diag.Diagnostic) {
	params := &protocol.PublishDiagnosticsParams{URI: uri.File(path)}
	if mistake != nil {
		v := view{mapper: mapper{mistake.File, s.client.unit}, client: &s.client}
		params.Diagnostics = []protocol.Diagnostic{v.diagnostic(*mistake)}
	}
	if mistake != nil || file.isBroken {
		s.notify(protocol.MethodTextDocumentPublishDiagnostics, params)
	}
	file.isBroken = mistake != nil
}

// enableForFolder is the quick fix that turns an extension on in lectern.toml. It is
// a command, since an editor would leave an edit of another file unsaved.
func (v *view) enableForFolder(d diag.Diagnostic) []protocol.CommandOrCodeAction {
	name := parseURI(string(v.uri()))
	if d.Extension == "" || !name.canonical.IsFile() {
		return nil
	}
	title := fmt.Sprintf("Turn on `%s` for this folder, in %s", d.Extension, project.FileName)
	given := argument{URI: name, Extension: d.Extension}
	return []protocol.CommandOrCodeAction{&protocol.CodeAction{
		Title:       title,
		Kind:        new(protocol.CodeActionKindQuickFix),
		Diagnostics: []protocol.Diagnostic{v.diagnostic(d)},
		Command:     protocol.Command{Title: title, Command: enableCommand, Arguments: []protocol.LSPAny{encode(given)}},
	}}
}

func (o *order) enable() (any, error) {
	folder := folderOf(o.URI.canonical)
	if folder == "" {
		return nil, requestFailed(errors.New("this buffer is in no folder: save it first"))
	}
	if err := project.Enable(folder, o.Extension); err != nil {
		return nil, requestFailed(err)
	}
	o.server.onReadLoop(o.server.refreshProjects)
	return nil, nil
}
