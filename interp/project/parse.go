package project

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"lectern/analysis/diag"
	"lectern/analysis/lang"
	"lectern/analysis/lox"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

const codeBadSettings diag.Code = "bad-settings"

// The keys. Each holds a list of strings.
const (
	enableKey  = "lox.enable"
	nativesKey = "lox.natives"
	ignoreKey  = "check.ignore"
)

var knownKeys = []string{"lox", enableKey, nativesKey, "check", ignoreKey}

// Parse returns the settings in a text, or its first mistake as a *diag.Diagnostic.
func Parse(file *source.File) (Settings, error) {
	r := read(file)
	if r.mistake != nil {
		return Settings{}, r.mistake
	}
	return r.Settings, nil
}

// A reader walks the TOML library's tree, which unlike its decoder knows where each string is.
type reader struct {
	Settings
	file    *source.File
	mistake *diag.Diagnostic
	// keys holds where each key is written, and lastItems the last string of its list.
	keys, lastItems map[string]source.Span
}

func read(file *source.File) *reader {
	r := &reader{file: file, keys: map[string]source.Span{}, lastItems: map[string]source.Span{}}
	if err := toml.Unmarshal([]byte(file.Text), new(map[string]any)); err != nil {
		r.failToDecode(err)
		return r
	}
	var parser unstable.Parser
	parser.Reset([]byte(file.Text))
	for table := ""; parser.NextExpression(); {
		switch n := parser.Expression(); n.Kind {
		case unstable.KeyValue:
			r.keyValue(table, n)
		default:
			table = r.key("", n)
			if n.Kind == unstable.ArrayTable || strings.Contains(table, ".") {
				r.fail(r.keys[table], fmt.Sprintf("`%s` cannot be written like this", table), example)
			}
		}
	}
	return r
}

const example = "write it as in `[lox]`, and on the next line `enable = [\"break\"]`"

func (r *reader) fail(at source.Span, message, help string) {
	if r.mistake == nil {
		r.mistake = &diag.Diagnostic{Code: codeBadSettings, Location: r.file.At(at), Message: message, Help: help}
	}
}

func (r *reader) failToDecode(err error) {
	offset := 0
	if placed, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, column := placed.Position()
		offset = r.file.Offset(source.Position{Line: line - 1, Column: column - 1}, source.Bytes)
	}
	r.fail(source.SpanOf(offset, source.LineEnd(r.file.Text, offset)), "this is not TOML: "+strings.TrimPrefix(err.Error(), "toml: "), example)
}

func spanOf(n *unstable.Node) source.Span {
	return source.SpanOf(int(n.Raw.Offset), int(n.Raw.Offset+n.Raw.Length))
}

// key returns the whole dotted name of a key that is written in a table.
func (r *reader) key(table string, n *unstable.Node) string {
	key := table
	for parts := n.Key(); parts.Next(); {
		part := string(parts.Node().Data)
		key = strings.TrimPrefix(key+"."+part, ".")
		r.keys[key] = spanOf(parts.Node())
		if !slices.Contains(knownKeys, key) {
			r.fail(r.keys[key], fmt.Sprintf("there is no setting `%s`", key), adviceOnKey(part))
		}
	}
	return key
}

// adviceOnKey goes by a key's last part, so that it also finds one that is in the wrong table.
func adviceOnKey(written string) string {
	for _, key := range knownKeys {
		table, name, isInTable := strings.Cut(key, ".")
		switch {
		case !isInTable && (written == table || diag.Nearest(written, slices.Values([]string{table})) != ""):
			return fmt.Sprintf("did you mean `[%s]`?", table)
		case isInTable && (written == name || diag.Nearest(written, slices.Values([]string{name})) != ""):
			return fmt.Sprintf("did you mean `%s`, under `[%s]`?", name, table)
		}
	}
	return "the settings are `enable` and `natives` under `[lox]`, and `ignore` under `[check]`"
}

func (r *reader) keyValue(table string, n *unstable.Node) {
	key, value := r.key(table, n), n.Value()
	isTable := !strings.Contains(key, ".")
	if isTable && value.Kind != unstable.InlineTable || !isTable && value.Kind != unstable.Array {
		r.fail(r.keys[key], fmt.Sprintf("`%s` cannot have this value", key), example)
		return
	}
	for children := value.Children(); children.Next(); {
		switch child := children.Node(); {
		case isTable:
			r.keyValue(key, child)
		case child.Kind != unstable.String:
			r.fail(r.keys[key], fmt.Sprintf("`%s` must be a list of strings", key), example)
		default:
			r.lastItems[key] = spanOf(child)
			r.item(key, string(child.Data), spanOf(child))
		}
	}
}

func (r *reader) item(key, text string, at source.Span) {
	switch key {
	case enableKey:
		set, err := lox.Language.ExtensionSet(text)
		if unknown, ok := errors.AsType[*lang.UnknownExtensionError](err); ok {
			r.fail(at, unknown.Message, unknown.Help)
		}
		r.Enable |= set
	case nativesKey:
		native, ok := parseNative(text)
		if !ok {
			r.fail(at, fmt.Sprintf("`%s` is not the head of a function", text), "write it as in `readFile(path)`, or `printf(format, ...)`")
		}
		r.Natives = append(r.Natives, native)
	case ignoreKey:
		r.ignore(text, at)
	}
}

func (r *reader) ignore(code string, at source.Span) {
	r.Ignore = append(r.Ignore, diag.Code(code))
	if slices.Contains(diag.Codes(), diag.Code(code)) {
		return
	}
	help := "`lectern explain` lists the codes"
	if nearest := diag.NearestCode(code); nearest != "" {
		help = fmt.Sprintf("did you mean `%s`?", nearest)
	}
	r.fail(at, fmt.Sprintf("there is no warning `%s`", code), help)
}

// anyMore ends the parameters of a native that takes any number of further arguments.
const anyMore = "..."

// parseNative reads a head such as "readFile(path)". A bare name takes any arguments.
func parseNative(head string) (native lang.Global, ok bool) {
	name, list, hasList := strings.Cut(strings.TrimSpace(head), "(")
	list, isClosed := strings.CutSuffix(list, ")")
	if !hasList {
		list, isClosed = anyMore, true
	}
	native = lang.Global{
		Name: strings.TrimSpace(name), Origin: lang.FromHost,
		Doc: "A native of your own interpreter, from " + FileName + ". Lectern cannot run it.",
	}
	ok = isClosed && isName(native.Name)
	if strings.TrimSpace(list) == "" {
		return native, ok
	}
	for parameter := range strings.SplitSeq(list, ",") {
		parameter = strings.TrimSpace(parameter)
		ok = ok && !native.Variadic && (parameter == anyMore || isName(parameter))
		native.Parameters, native.Variadic = append(native.Parameters, parameter), parameter == anyMore
	}
	return native, ok
}

func isName(text string) bool {
	for token := range lox.Language.Scan(text) {
		return token.Class == syntax.NameToken && token.Span.Len() == len(text)
	}
	return false
}
