package lsp

import (
	"context"
	"fmt"

	"go.lsp.dev/protocol"
)

// reportProgress shows that something is in progress, with a button that calls
// cancel, until end is called. Without a token it asks the client for one.
func (s *server) reportProgress(token protocol.ProgressToken, title string, cancel func()) (end func()) {
	if token == nil && !s.client.progress {
		return func() {}
	}
	lasting, stop := context.WithCancel(s.ctx)
	ended := make(chan struct{})
	s.spawn(func() {
		defer close(ended)
		if token == nil {
			token = protocol.String(fmt.Sprintf("lectern-%d", s.progressCount.Add(1)))
			if !s.ask(lasting, protocol.MethodWindowWorkDoneProgressCreate, &protocol.WorkDoneProgressCreateParams{Token: token}, nil) {
				return
			}
		}
		s.cancellers.Store(token, cancel)
		defer s.cancellers.Delete(token)
		report := func(value any) {
			s.notify(protocol.MethodProgress, &protocol.ProgressParams{Token: token, Value: encode(value)})
		}
		report(&protocol.WorkDoneProgressBegin{Kind: "begin", Title: title, Cancellable: new(true)})
		<-lasting.Done()
		report(&protocol.WorkDoneProgressEnd{Kind: "end"})
	})
	return func() {
		stop()
		<-ended
	}
}

func (s *server) cancelProgress(params *protocol.WorkDoneProgressCancelParams) error {
	if cancel, found := s.cancellers.Load(params.Token); found {
		cancel.(func())()
	}
	return nil
}
