package lsp

import (
	"context"
	"io"
	"log/slog"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

// codec gives a connection the encoding of LSP's union types.
type codec struct{}

func (codec) Marshal(v any) ([]byte, error)      { return protocol.Marshal(v) }
func (codec) Unmarshal(data []byte, v any) error { return protocol.Unmarshal(data, v) }

// A stream is the library's, except that a malformed message gets an error and
// does not close the connection.
type stream struct {
	jsonrpc2.Stream
	frames frameReader
	log    *slog.Logger
	// session is the server's context. Nothing is read once it has ended.
	session context.Context
	// hangUp is called when the client can no longer be heard or reached. The
	// connection sends nothing more once it has returned.
	hangUp func(reason error)
}

type frameReader interface {
	ReadFrame(ctx context.Context) ([]byte, int64, error)
}

func newStream(session context.Context, in io.Reader, out io.Writer, log *slog.Logger, hangUp func(error)) *stream {
	framed := jsonrpc2.NewStream(struct {
		io.ReadCloser
		io.Writer
	}{io.NopCloser(in), out})
	return &stream{Stream: framed, frames: framed.(frameReader), log: log, session: session, hangUp: hangUp}
}

func (s *stream) Read(ctx context.Context) (jsonrpc2.Message, int64, error) {
	for {
		frame, size, err := s.frames.ReadFrame(s.session)
		if err != nil {
			s.hangUp(err)
			return nil, 0, err
		}
		message, err := jsonrpc2.DecodeMessage(frame)
		if err == nil {
			return message, size, nil
		}
		s.log.Warn("malformed message", "error", err)
		if _, err := s.Write(ctx, jsonrpc2.NewResponse(idIn(frame), nil, err)); err != nil {
			return nil, 0, err
		}
	}
}

func (s *stream) Write(ctx context.Context, message jsonrpc2.Message) (int64, error) {
	size, err := s.Stream.Write(ctx, message)
	if err != nil && ctx.Err() == nil {
		s.hangUp(err)
	}
	return size, err
}

// idIn returns the id in a JSON object, or null if none can be made out.
func idIn(object []byte) jsonrpc2.ID {
	var request protocol.CancelParams
	_ = protocol.Unmarshal(object, &request)
	switch id := request.ID.(type) {
	case protocol.Integer:
		return jsonrpc2.NewNumberID(int64(id))
	case protocol.String:
		return jsonrpc2.NewStringID(string(id))
	default:
		return jsonrpc2.ID{}
	}
}
