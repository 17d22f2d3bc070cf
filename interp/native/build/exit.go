package build

import (
	"slices"

	"lectern/interp/bytecode"
	"lectern/interp/native/ir"
	"lectern/interp/vm"
)

// An Exit says how to give the interpreter the state that it would have had at an
// instruction. This is known as deoptimisation.
type Exit struct {
	Kind ExitKind
	// Source is the instruction to go on at.
	Source
	// Frame is the offset of its frame from the root's, in words.
	Frame int32
	// Words are those that memory does not have. The frames of inlined calls are among
	// them. The value for each is at the same index in [ir.Exit.Values].
	Words []Word
	// HighestFrame is for a FrameCheck: the greatest offset at which the code starts a callee's frame.
	HighestFrame int32
}

// A Word is one that an exit must write.
type Word struct {
	// Offset is from the root's frame, or is a global's negative number.
	Offset int32
	// Global, if not zero, has the value instead.
	Global bytecode.Register
	// Path leads from that value to the one to write, through words of objects.
	Path []int32
}

// An ExitKind is a reason to leave machine code.
type ExitKind uint8

// The kinds of exit. Machine code can resume after the first four.
const (
	// FrameCheck means that the stack must grow.
	FrameCheck ExitKind = iota
	// OutOfFuel means that it is time to let Go run.
	OutOfFuel
	// HeapFull means that an object needs room. Its size in bytes is the exit's last value.
	HeapFull
	// SampleDue is for a profile. It rebuilds nothing, and the code always resumes.
	SampleDue

	// LoopEnded is the usual way out of the code of a loop.
	LoopEnded
	// Unsupported is for an instruction that only the interpreter can do.
	Unsupported

	// The rest say that the code could be compiled better.

	// Unreached is for an instruction that had never run.
	Unreached
	// Failed is for a guard.
	Failed
	// FailedAtRandom is for the test mode.
	FailedAtRandom
	// WideInt is for an int that was too large to box.
	WideInt
	// WrongGuess is for a variable that entered a loop with another type than before.
	WrongGuess
	// LongList is for a list that is too long to walk in line, or cyclic.
	LongList
)

func (k ExitKind) String() string {
	return [...]string{
		FrameCheck: "the stack must grow", OutOfFuel: "let Go run", HeapFull: "the heap is full", SampleDue: "a sample is due",
		LoopEnded: "the loop has ended", Unsupported: "left to the interpreter", Unreached: "this has never run",
		Failed: "a check failed", FailedAtRandom: "at random", WideInt: "a big Int", WrongGuess: "a variable has another type",
		LongList: "the list is very long",
	}[k]
}

// exit records the state of the current path, as it is at the start of the current instruction.
func (b *builder) exit(why ExitKind) *ir.Exit {
	words, values := make([]Word, 0, 32), make([]*ir.Node, 0, 32)
	for index, s := range b.path.slots {
		word := Word{Offset: b.wordOf[index]}
		if !s.isChanged || !b.isLive(word.Offset) {
			continue
		}
		v := s.value
		for ; v.Op == ir.Recipe && len(v.Args) > 0; v = v.Args[0] {
			word.Path = slices.Insert(word.Path, 0, int32(v.Imm))
		}
		if v.Op == ir.Recipe {
			word.Global, v = bytecode.Register(v.Imm), b.raw(0)
		}
		words, values = append(words, word), append(values, v)
	}
	exit := Exit{Kind: why, Source: Source{b.frame.function, b.frame.at}, Frame: b.frame.offset}
	if last := len(b.Exits) - 1; last >= 0 && slices.EqualFunc(words, b.Exits[last].Words, Word.equals) {
		exit.Words = b.Exits[last].Words // as it mostly is, which saves memory
	} else {
		exit.Words = slices.Clone(words)
	}
	b.Exits, b.exitWords = append(b.Exits, exit), b.exitWords+len(words)
	return b.Graph.NewExit(len(b.Exits)-1, why == HeapFull, values)
}

func (w Word) equals(other Word) bool {
	return w.Offset == other.Offset && w.Global == other.Global && slices.Equal(w.Path, other.Path)
}

// Learn changes a root, or what is known of an instruction, so that the next version
// of the code does not take the same exit. The machine is at the exit's instruction.
// isFirst is false if this version has taken the exit before.
func (p *Program) Learn(root *Root, exit *Exit, isFirst bool) {
	in, site := &exit.Function.Unit.Code[exit.At], exit.Function.site(exit.At)
	switch exit.Kind {
	case Unreached:
		site.reached = true
	case WideInt:
		root.NarrowInts = true
	case WrongGuess:
		root.NoGuesses = true
	case LongList:
		site.sawLongList = true
	default:
		if isFirst {
			site.failures++
		}
		if in.Op.NamesProperty() && in.Op.Has('C') && in.Op != bytecode.GetSuper {
			if receiver := *p.core.Register(in.C); kindOfValue(receiver) == instanceKind {
				site.shapes = appendNew(site.shapes, vm.Shape(p.core.Word(receiver, 0)))
			}
		}
	}
}
