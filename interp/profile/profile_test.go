package profile_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"lectern/analysis"
	"lectern/analysis/lang"
	"lectern/analysis/source"
	"lectern/internal/affinity"
	"lectern/internal/test/testenv"
	"lectern/interp/engine"
	"lectern/interp/native"
	"lectern/interp/profile"
)

// forEach tests each program in a folder, with and without machine code.
func forEach(t *testing.T, folder string, test func(t *testing.T, file *analysis.File, newEngine func() *engine.Engine)) {
	for _, text := range testenv.Files(t, "interp/profile/testdata/"+folder) {
		language, _ := analysis.LanguageOf(text.Name)
		file := analysis.Analyze(language, text, lang.ParseOptions{})
		if len(file.Errors) > 0 {
			t.Fatal(&file.Errors[0])
		}
		for _, mode := range []native.Mode{native.On, native.Off} {
			t.Run(filepath.Base(text.Name)+"/"+string(mode), func(t *testing.T) {
				test(t, file, func() *engine.Engine { return engine.New(engine.Options{Language: language, OneFile: true, JIT: mode}) })
			})
		}
	}
}

func profileFor(t *testing.T, e *engine.Engine, file *analysis.File, limit time.Duration) *profile.Profile {
	ctx, cancel := context.WithTimeout(t.Context(), limit)
	defer cancel()
	_, p := e.Profile(ctx, file, engine.RunOptions{})
	return p
}

// stopsAtAnyInstruction is false where the timer cannot keep to the run's processor,
// and under qemu, which delivers a signal only at a jump.
func stopsAtAnyInstruction() bool {
	program, _ := os.Readlink("/proc/thread-self/exe") // qemu disguises only /proc/self
	return affinity.Current() != affinity.Unknown && !strings.Contains(filepath.Base(program), "qemu")
}

func lineText(text *source.File, line int) string { return text.Slice(text.LineSpan(line)) }

// Each program runs for ever. The function heavy, and the lines that end in that word,
// take four times as long as the other function. A busy machine gives few good samples, so
// the test tries longer and longer runs. A profiler with a bias would never come close.
func TestSplit(t *testing.T) {
	forEach(t, "split", func(t *testing.T, file *analysis.File, newEngine func() *engine.Engine) {
		if !stopsAtAnyInstruction() && regexp.MustCompile("leaves|operators").MatchString(file.Source.Name) {
			t.Skip("this system cannot tell apart functions that last only nanoseconds")
		}
		var p *profile.Profile
		for limit := 200 * time.Millisecond; limit < 30*time.Second; limit *= 2 {
			p = profileFor(t, newEngine(), file, limit)
			var heavy, light, heavyLines float64
			for _, f := range p.ByFunction() {
				if strings.HasSuffix(f.Name, "heavy") {
					heavy = f.Total
				} else if f.Name == "light" || f.Name == "unary!" {
					light = f.Total
				}
			}
			for _, l := range p.ByLine() {
				if strings.HasSuffix(lineText(p.File, l.Line), " heavy") {
					heavyLines += l.Self
				}
			}
			both := heavy + light
			isClose := func(share float64) bool { return 0.67*both <= share && share <= 0.9*both }
			marksLines := strings.Contains(p.File.Text, " heavy\n")
			if count, _ := p.Total(); count >= 80 && both > 0.7 && isClose(heavy) && (isClose(heavyLines) || !marksLines) {
				return
			}
		}
		t.Errorf("heavy does not have 80%%:\n%s", p.Table(false))
	})
}

var countComment = regexp.MustCompile(`(?://|#|;) (\d+|never)$`)

func TestCounts(t *testing.T) {
	forEach(t, "counts", func(t *testing.T, file *analysis.File, newEngine func() *engine.Engine) {
		_, counts := newEngine().Count(t.Context(), file, engine.RunOptions{})
		for line := range file.Source.LineCount() {
			want, got := "", ""
			if match := countComment.FindStringSubmatch(lineText(file.Source, line)); match != nil {
				want = match[1]
			}
			neverRan := slices.Contains(counts.NeverRan, line)
			if visits, isCounted := counts.Visits[line]; isCounted {
				got = fmt.Sprint(visits)
			} else if neverRan {
				got = "never"
			}
			if got != want || neverRan != (want == "0" || want == "never") {
				t.Errorf("%s\n\tgot %q, and never ran is %v", lineText(file.Source, line), got, neverRan)
			}
		}
	})
}

func analyzeLox(text string) (*engine.Engine, *analysis.File) {
	e := engine.New(engine.Options{Language: analysis.LanguageNamed("lox")})
	return e, e.Analyze(source.NewFile("test.lox", text), lang.ParseOptions{})
}

func TestDeepRecursionIsFoldedAndKeepsItsCallers(t *testing.T) {
	e, file := analyzeLox(`
		fun ping(n) { if (n == 0) while (true) {} pong(n - 1); }
		fun pong(n) { ping(n); }
		fun start() { ping(100000); }
		start();`)
	p := profileFor(t, e, file, 100*time.Millisecond)
	for limit := time.Second; !p.HasShares() && limit < time.Minute; limit *= 2 {
		p = profileFor(t, e, file, limit)
	}
	var deepest []string
	for _, s := range p.Samples {
		if len(s.Stack) > len(deepest) {
			deepest = nil
			for _, site := range s.Stack {
				deepest = append(deepest, site.Function.Name)
			}
		}
	}
	if len(deepest) < 4 || len(deepest) > 5 || !slices.Equal(deepest[len(deepest)-3:], []string{"ping", "start", "(top level)"}) {
		t.Errorf("the deepest stack is %v", deepest)
	}
}

func TestAWaitAtABreakpointIsLeftOut(t *testing.T) {
	e, file := analyzeLox("breakpoint();")
	const wait = 100 * time.Millisecond
	start := time.Now()
	_, p := e.Profile(t.Context(), file, engine.RunOptions{OnBreakpoint: func(engine.Pause) { time.Sleep(wait) }})
	if _, sampled := p.Total(); sampled > time.Since(start)-wait {
		t.Errorf("the profile has %v of a run that only waited", sampled)
	}
}
