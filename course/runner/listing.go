package runner

import (
	"bytes"
	"io"
	"strings"

	"lectern/analysis/source"
)

// A listingFilter takes out of an interpreter's output what clox's two debugging
// switches put there. It works on the stream, since a trace can be far larger
// than the limit on output.
//
//	== <script> ==                       a header: with its instructions, the listing
//	0000    1 OP_CONSTANT         0 '1'
//	0002    | OP_PRINT
//	          [ <script> ][ 1 ]          a stack: with one instruction, a step of the trace
//	0002    | OP_PRINT
//	1                                    output
//
// A program may print what looks like a header or a stack. So such a line is held
// back, and is taken out only if an instruction follows.
type listingFilter struct {
	output  io.Writer
	listing head

	partial  []byte // a line that has not ended
	held     []byte
	hasTrace bool
	// inChunk means that instructions belong to the listing, and not to the trace.
	inChunk bool
	// inConstant means that the last instruction's string goes on in the next line.
	inConstant bool
}

func newListingFilter(output io.Writer, limit int) *listingFilter {
	return &listingFilter{output: output, listing: head{limit: limit}}
}

// mayPrintInstructions reports whether a program could print an instruction itself.
func mayPrintInstructions(text string) bool {
	for before, after, found := strings.Cut(text, "OP_"); found; before, after, found = strings.Cut(after, "OP_") {
		if before == "" || !source.IsWordByte(before[len(before)-1]) {
			return true
		}
	}
	return false
}

func (f *listingFilter) Write(data []byte) (int, error) {
	for piece := range bytes.Lines(data) {
		f.partial = append(f.partial, piece...)
		if piece[len(piece)-1] != '\n' && len(f.partial) <= f.listing.limit {
			break
		}
		if err := f.take(f.partial); err != nil {
			return 0, err
		}
		f.partial = f.partial[:0]
	}
	return len(data), nil
}

// finish returns the listing, once the stream has ended.
func (f *listingFilter) finish() string {
	if !isInstruction(f.partial) { // or a crash has cut it off
		f.held = append(f.held, f.partial...)
	}
	_ = f.release() // a stream that is full has stopped the run
	return source.NormalizeNewlines(f.listing.text.String())
}

func (f *listingFilter) take(line []byte) error {
	text := bytes.TrimRight(line, "\r\n")
	switch {
	case f.inConstant:
		f.inConstant = !bytes.HasSuffix(text, []byte("'"))
		f.list(line)
	case isInstruction(text):
		if len(f.held) > 0 {
			f.inChunk = isHeader(bytes.TrimRight(f.held, "\r\n"))
			f.hasTrace = f.hasTrace || !f.inChunk
		}
		f.list(append(f.held, line...))
		f.held = f.held[:0]
		_, constant, hasConstant := bytes.Cut(text, []byte(" '"))
		f.inConstant = hasConstant && !bytes.HasSuffix(constant, []byte("'"))
	case isOpenStack(f.held) && len(f.held) <= f.listing.limit:
		f.held = append(f.held, line...)
	default:
		if err := f.release(); err != nil {
			return err
		}
		f.held = append(f.held, line...)
		if !isHeader(text) && !isStack(text) {
			return f.release()
		}
	}
	return nil
}

func (f *listingFilter) list(lines []byte) {
	if f.inChunk {
		_, _ = f.listing.Write(lines) // which cannot fail
	}
}

// release passes on what is held, which has proved to be output.
func (f *listingFilter) release() error {
	_, err := f.output.Write(f.held)
	f.held = f.held[:0]
	return err
}

func isHeader(line []byte) bool {
	return bytes.HasPrefix(line, []byte("== ")) && bytes.HasSuffix(line, []byte(" =="))
}

const stackIndent = "          "

func isStack(line []byte) bool {
	return string(line) == stackIndent || bytes.HasPrefix(line, []byte(stackIndent+"[ "))
}

// isOpenStack reports whether the text of a stack ends inside a string of several lines.
func isOpenStack(lines []byte) bool {
	return bytes.HasPrefix(lines, []byte(stackIndent+"[ ")) && !bytes.HasSuffix(bytes.TrimRight(lines, "\r\n"), []byte(" ]"))
}

// isInstruction reports whether a line has an offset, a line number or `|`, and
// then an opcode or one of a closure's upvalues.
func isInstruction(line []byte) bool {
	const digits = "0123456789"
	rest := bytes.TrimLeft(line, digits)
	if len(line)-len(rest) < len("0000") || !bytes.HasPrefix(rest, []byte(" ")) {
		return false
	}
	rest = bytes.TrimLeft(rest, " |-"+digits)
	for _, start := range []string{"OP_", "local ", "upvalue ", "Unknown opcode"} {
		if bytes.HasPrefix(rest, []byte(start)) {
			return true
		}
	}
	return false
}
