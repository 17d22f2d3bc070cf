package runner

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"lectern/analysis/source"
)

// filtered passes a stream through the filter, in pieces of one size.
func filtered(stream string, size int) (output, listing string) {
	var out strings.Builder
	filter := newListingFilter(&out, outputAllowance)
	for piece := range slices.Chunk([]byte(stream), size) {
		_, _ = filter.Write(piece)
	}
	listing = filter.finish()
	return out.String(), listing
}

func TestListingAndTraceAreSetAside(t *testing.T) {
	chunks := []string{
		"== code ==\n0000    1 OP_CONSTANT         0 '1'\n0002    | OP_RETURN\n",
		"== f ==\n0000    2 OP_CONSTANT         0 'two\nlines'\n0002    | OP_CONSTANT         1 ''\n",
		"== <script> ==\n0000    1 OP_CLOSURE          0 <fn g>\n0002      |                     local 1\n10004 1200 OP_INVOKE        (1 args)    2 'f'\n",
	}
	steps := []string{
		"          \n0000    1 OP_NIL\n",
		"          [ <script> ][ 1 ]\n0002    | OP_PRINT\n",
		"          [ two\nlines ][ 1 ]\n0002    | OP_CONSTANT         0 'two\nlines'\n",
	}
	printed := []string{"1\n", "\n", "== results ==\nok\n", "          \nx\n", "          [ 1 ]\nx\n", "0001 is a number\n", "it's\n"}
	rapid.Check(t, func(t *rapid.T) {
		listing := strings.Join(rapid.SliceOf(rapid.SampledFrom(chunks)).Draw(t, "chunks"), "")
		stream, output := listing, ""
		for _, part := range rapid.SliceOf(rapid.SampledFrom(slices.Concat(steps, printed))).Draw(t, "run") {
			stream += part
			if slices.Contains(printed, part) {
				output += part
			}
		}
		if rapid.Bool().Draw(t, "windows") {
			stream, output = source.WithNewlines(stream, "\r\n"), source.WithNewlines(output, "\r\n")
		}
		gotOutput, gotListing := filtered(stream, rapid.IntRange(1, 200).Draw(t, "size"))
		if gotOutput != output || gotListing != listing {
			t.Errorf("of %q, got the output %q and the listing %q", stream, gotOutput, gotListing)
		}
	})
}

func FuzzOutputWithoutInstructionsIsKept(f *testing.F) {
	f.Add("== a ==\n          [ b\n          \n0000 c", uint8(3))
	f.Fuzz(func(t *testing.T, stream string, size uint8) {
		output, listing := filtered(stream, int(size)+1)
		hasInstruction := slices.ContainsFunc(strings.Split(stream, "\n"), func(line string) bool { return isInstruction([]byte(line)) })
		if !hasInstruction && (output != stream || listing != "") {
			t.Errorf("got the output %q and the listing %q", output, listing)
		}
	})
}
