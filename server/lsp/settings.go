package lsp

import (
	"context"
	"fmt"
	"sync"
	"time"

	"go.lsp.dev/protocol"
)

// section is the name of the server's settings in an editor's configuration.
const section = "lectern"

type settings struct {
	runOnSave      bool
	parameterHints bool
	compareWith    string // a command
	timeout        time.Duration
	maxMemory      int64 // bytes
}

func defaultSettings() settings {
	return settings{runOnSave: true, timeout: 5 * time.Second, maxMemory: 256 << 20}
}

// A configuration is the editor's section laid over the initialization options.
type configuration struct {
	initial settings

	mu      sync.Mutex
	current settings
	// change is that of the newest announcement, so that a late answer cannot undo
	// it. It ends when the new settings are known, or are long in coming.
	change context.Context
}

// settingsPatience is how long a run waits for settings that have been asked for.
const settingsPatience = time.Second

// get returns the settings, and the change that is under way, if any.
func (c *configuration) get() (current settings, pending context.Context) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.change != nil && c.change.Err() == nil {
		pending = c.change
	}
	return c.current, pending
}

// settled returns the settings once any change is through, so that a save that
// follows one obeys it.
func (c *configuration) settled() settings {
	current, pending := c.get()
	if pending != nil {
		<-pending.Done()
		current, _ = c.get()
	}
	return current
}

// announce starts a change, which set completes.
func (c *configuration) announce() (set func(settings)) {
	change, done := context.WithTimeout(context.Background(), settingsPatience)
	c.mu.Lock()
	defer c.mu.Unlock()
	c.change = change
	return func(next settings) {
		defer done()
		c.mu.Lock()
		defer c.mu.Unlock()
		if c.change == change {
			c.current = next
		}
	}
}

func (s *server) initialized(*noParams) error {
	if s.client.configurationEvents {
		const method = protocol.MethodWorkspaceDidChangeConfiguration
		events := &protocol.RegistrationParams{Registrations: []protocol.Registration{{ID: method, Method: method}}}
		s.spawn(func() { s.ask(s.ctx, protocol.MethodClientRegisterCapability, events, nil) })
	}
	s.fetchSettings()
	return nil
}

// didChangeConfiguration takes the section if the client sent it, and else asks for it.
func (s *server) didChangeConfiguration(params *protocol.DidChangeConfigurationParams) error {
	sections, _ := decode[protocol.LSPObject](params.Settings)
	if ours := orZero(sections)[section]; !isNull(ours) {
		s.configure(s.configuration.announce(), ours)
	} else {
		s.fetchSettings()
	}
	return nil
}

func (s *server) fetchSettings() {
	if !s.client.configuration {
		return
	}
	set := s.configuration.announce()
	s.spawn(func() {
		var sections []protocol.LSPAny
		params := &protocol.ConfigurationParams{Items: []protocol.ConfigurationItem{{Section: new(section)}}}
		if s.ask(s.ctx, protocol.MethodWorkspaceConfiguration, params, &sections) && len(sections) == 1 {
			s.configure(set, sections[0])
		}
	})
}

func (s *server) configure(set func(settings), raw protocol.LSPAny) {
	before, _ := s.configuration.get()
	next := s.readSettings(s.configuration.initial, raw)
	set(next)
	if next.parameterHints != before.parameterHints {
		s.refreshHints()
	}
}

// readSettings lays a JSON object over base. A bad value changes nothing, and
// the user is told. Unknown names are the editor's own.
func (s *server) readSettings(base settings, raw protocol.LSPAny) settings {
	object, _ := decode[protocol.LSPObject](raw)
	for name, value := range orZero(object) {
		if isNull(value) {
			continue
		}
		var wanted string
		switch name {
		case "runOnSave":
			wanted = readAs(value, &base.runOnSave, "true or false")
		case "parameterHints":
			wanted = readAs(value, &base.parameterHints, "true or false")
		case "compareWith":
			wanted = readAs(value, &base.compareWith, "a command, as a string")
		case "timeout":
			wanted = readAmount(value, time.Second, &base.timeout)
		case "maxMemory":
			wanted = readAmount(value, 1<<20, &base.maxMemory)
		}
		if wanted != "" {
			s.warn(fmt.Sprintf("The setting %s.%s is ignored: it must be %s.", section, name, wanted))
		}
	}
	return base
}

func (s *server) warn(message string) {
	s.notify(protocol.MethodWindowShowMessage, &protocol.ShowMessageParams{Type: protocol.MessageTypeWarning, Message: message})
}

// readAs reads a value, or else returns what it should have been.
func readAs[T any](raw protocol.LSPAny, setting *T, kind string) (wanted string) {
	value, err := decode[T](raw)
	if err != nil {
		return kind
	}
	*setting = *value
	return ""
}

func readAmount[T ~int64](raw protocol.LSPAny, unit T, amount *T) (wanted string) {
	value, err := decode[float64](raw)
	if err != nil || *value <= 0 {
		return "a number above 0"
	}
	*amount = T(max(1, min(*value*float64(unit), 1<<62)))
	return ""
}
