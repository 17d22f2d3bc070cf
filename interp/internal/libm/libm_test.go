package libm_test

import (
	"flag"
	"fmt"
	"hash/fnv"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"lectern/internal/test/testenv"
	"lectern/interp/internal/libm"
)

var samples = flag.Int("samples", 20_000, "how many generated arguments of each function to compare with C")

type function struct {
	name  string // in C
	arity int
	ours  func(x, y float64) float64
}

func ofOne(name string, f func(float64) float64) function {
	return function{name, 1, func(x, _ float64) float64 { return f(x) }}
}

var functions = []function{
	ofOne("exp", libm.Exp), ofOne("log", libm.Log), ofOne("sin", libm.Sin), ofOne("cos", libm.Cos), ofOne("tan", libm.Tan),
	ofOne("atan", libm.Atan), {"atan2", 2, libm.Atan2}, {"pow", 2, libm.Pow}, {"fmod", 2, libm.Mod},
}

// generate returns an argument from one of the ranges where such functions go wrong.
// It uses no operation that differs between processors.
func generate(random *rand.Rand) float64 {
	between := func(low, high float64) float64 { return math.FMA(random.Float64(), high-low, low) }
	switch random.IntN(8) {
	case 0:
		return math.Float64frombits(random.Uint64())
	case 1:
		return between(-750, 750)
	case 2:
		return float64(random.IntN(100) - 50)
	case 3:
		return 1 + math.Ldexp(between(-1, 1), -random.IntN(53))
	case 4:
		return float64(random.Int64N(1<<random.IntN(60))) * (math.Pi / 2)
	case 5:
		return math.Ldexp(between(-1, 1), random.IntN(140)-70)
	default:
		return between(-10, 10)
	}
}

func generated(count int) (arguments [][2]float64) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range count {
		x, y := generate(random), generate(random)
		if _, exponent := math.Frexp(x); i%4 == 0 && exponent > 1 { // a power anywhere up to the ends of the range
			y = float64(random.IntN(2200)-1100) / float64(exponent)
		}
		arguments = append(arguments, [2]float64{x, y})
	}
	return arguments
}

// inC returns the results of C's function, by way of lli.
func inC(t *testing.T, f function, arguments [][2]float64) (results []float64) {
	t.Helper()
	module := fmt.Sprintf(`
		@in = constant [10 x i8] c"%%llx %%llx\00"
		@out = constant [6 x i8] c"%%llx\0A\00"
		declare i32 @scanf(ptr, ...)
		declare i32 @printf(ptr, ...)
		declare double @%s(%s)
		define i32 @main() {
		  %%px = alloca double
		  %%py = alloca double
		  br label %%read
		read:
		  %%count = call i32 (ptr, ...) @scanf(ptr @in, ptr %%px, ptr %%py)
		  %%more = icmp eq i32 %%count, 2
		  br i1 %%more, label %%compute, label %%end
		compute:
		  %%x = load double, ptr %%px
		  %%y = load double, ptr %%py
		  %%result = call double @%[1]s(%[2]s)
		  %%bits = bitcast double %%result to i64
		  call i32 (ptr, ...) @printf(ptr @out, i64 %%bits)
		  br label %%read
		end:
		  ret i32 0
		}`, f.name, strings.Join([]string{"double %x", "double %y"}[:f.arity], ", "))
	path := filepath.Join(t.TempDir(), "compute.ll")
	if err := os.WriteFile(path, []byte(module), 0o600); err != nil {
		t.Fatal(err)
	}
	var input strings.Builder
	for _, a := range arguments {
		fmt.Fprintf(&input, "%x %x\n", math.Float64bits(a[0]), math.Float64bits(a[1]))
	}
	lli := exec.CommandContext(t.Context(), testenv.LLVM(t, "lli"), path)
	lli.Stdin, lli.Stderr = strings.NewReader(input.String()), t.Output()
	output, err := lli.Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.FieldsSeq(string(output)) {
		bits, _ := strconv.ParseUint(line, 16, 64)
		results = append(results, math.Float64frombits(bits))
	}
	return results
}

// distance counts the doubles from one to another: the units in the last place.
func distance(a, b float64) uint64 {
	if math.IsNaN(a) && math.IsNaN(b) {
		return 0
	}
	x, y := math.Float64bits(a), math.Float64bits(b)
	return max(x, y) - min(x, y)
}

// compareWithC allows a distance, and returns how many results differ at all.
func compareWithC(t *testing.T, f function, arguments [][2]float64, allowed uint64) (different int) {
	t.Helper()
	results := inC(t, f, arguments)
	for i, a := range arguments {
		got, want := f.ours(a[0], a[1]), results[i]
		if distance(got, want) > allowed {
			t.Errorf("%s%v is %v, but in C %v", f.name, a[:f.arity], got, want)
		}
		if distance(got, want) > 0 {
			different++
		}
	}
	return different
}

func TestGeneratedArgumentsAgreeWithC(t *testing.T) {
	for _, f := range functions {
		different := compareWithC(t, f, generated(*samples), 1)
		t.Logf("%s differs in the last bit for %d of %d arguments", f.name, different, *samples)
		if different > *samples/200 {
			t.Errorf("%s differs from C too often", f.name)
		}
	}
}

func TestSpecialArgumentsAgreeWithC(t *testing.T) {
	var special []float64
	for _, x := range []float64{0, 5e-324, 0x1p-1022, 1e-300, 0.5, 1, 2, 3, math.Pi / 2, math.Pi, 709.7, 745, 1 << 53, 1e22, math.MaxFloat64, math.Inf(1), math.NaN()} {
		special = append(special, x, -x)
	}
	var arguments [][2]float64
	for _, x := range special {
		for _, y := range special {
			arguments = append(arguments, [2]float64{x, y})
		}
	}
	for _, f := range functions {
		compareWithC(t, f, arguments, 0)
	}
}

// These are the points that people try. Their right values need no other program.
func TestRootsAndPowers(t *testing.T) {
	expect := func(call string, got, want float64) {
		t.Helper()
		if got != want {
			t.Errorf("%s is %v, want %v", call, got, want)
		}
	}
	for n := -324; n <= 309; n++ {
		want, _ := strconv.ParseFloat(fmt.Sprint("1e", n), 64) // out of range, it gives 0 and infinity
		expect(fmt.Sprintf("pow(10, %d)", n), libm.Pow(10, float64(n)), want)
	}
	for n := -1074; n <= 1023; n++ {
		expect(fmt.Sprintf("pow(2, %d)", n), libm.Pow(2, float64(n)), math.Ldexp(1, n))
	}
	for n := 1.0; n <= 1000; n++ {
		expect(fmt.Sprintf("pow(%v, 0.5)", n), libm.Pow(n, 0.5), math.Sqrt(n))
		expect(fmt.Sprintf("pow(%v^4, 0.25)", n), libm.Pow(n*n*n*n, 0.25), n)
		expect(fmt.Sprintf("pow(-%v, -1)", n), libm.Pow(-n, -1), -1/n)
	}
	expect("pow(27, 1/3)", libm.Pow(27, 1./3), 3)
	expect("exp(1)", libm.Exp(1), math.E)
	expect("log(e)", libm.Log(math.E), 1)
	expect("log(10)", libm.Log(10), math.Ln10)
	expect("atan(1)", libm.Atan(1), math.Pi/4)
	expect("sin(pi)", libm.Sin(math.Pi), 1.2246467991473532e-16)
}

// The digest was taken on amd64. CI also runs this on arm64, where Go fuses what it can.
func TestEveryProcessorGivesTheSameBits(t *testing.T) {
	digest := fnv.New64()
	for _, a := range generated(100_000) {
		for _, f := range functions {
			_, _ = fmt.Fprint(digest, f.ours(a[0], a[1])) // a hash takes every write
		}
	}
	if got, want := digest.Sum64(), uint64(0x68af85ebeec243cb); got != want {
		t.Errorf("the results have the digest %#x, want %#x", got, want)
	}
}

var sink float64

func BenchmarkFunctions(b *testing.B) {
	for _, f := range functions {
		b.Run(f.name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				sink = f.ours(0.1+float64(i&1023)/100, 1.7)
			}
		})
	}
}
