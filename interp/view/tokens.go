package view

import (
	"bufio"
	"fmt"
	"math"
	"strconv"
	"strings"

	"lectern/analysis"
	"lectern/analysis/diag"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

func prettyTokens(out *bufio.Writer, file *analysis.File) error {
	for token := range file.Language.Scan(file.Source.Text) {
		fmt.Fprintf(out, "%-8s %-14s %s\n", extentOf(file, token.Span).Start(), token.Kind, diag.Harmless(file.Source.Slice(token.Span)))
	}
	return nil
}

func jsonTokens(out *bufio.Writer, file *analysis.File) error {
	type record struct {
		Kind string `json:"kind"`
		Text string `json:"text"`
		diag.Extent
	}
	for token := range file.Language.Scan(file.Source.Text) {
		out.WriteString(diag.JSONLine(record{token.Kind, file.Source.Slice(token.Span), extentOf(file, token.Span)}))
	}
	return nil
}

// bookTokens writes each token's kind, text and literal value, as chapter 4 does.
func bookTokens(out *bufio.Writer, file *analysis.File) error {
	for token := range file.Language.Scan(file.Source.Text) {
		if token.Class == syntax.CommentToken || isMalformed(file, token) {
			continue
		}
		text, literal := source.NormalizeNewlines(file.Source.Slice(token.Span)), "null"
		switch token.Class {
		case syntax.StringToken:
			literal = text[1 : len(text)-1]
			if strings.HasSuffix(text, "${") {
				literal = strings.TrimSuffix(literal, "$")
			}
		case syntax.NumberToken:
			value, _ := strconv.ParseFloat(text, 64) // out of range is infinite, as in Java
			literal = javaNumber(value)
		default:
		}
		fmt.Fprintln(out, token.Kind, diag.HarmlessLines(text), diag.HarmlessLines(literal))
	}
	out.WriteString("EOF  null\n")
	return nil
}

// javaNumber writes a literal's value as Java's Double.toString does.
func javaNumber(value float64) string {
	switch {
	case math.IsInf(value, 1):
		return "Infinity"
	case math.IsInf(value, -1):
		return "-Infinity"
	}
	digits, exponent := strconv.FormatFloat(value, 'f', -1, 64), ""
	if size := math.Abs(value); size != 0 && (size < 1e-3 || size >= 1e7) {
		digits, exponent, _ = strings.Cut(strconv.FormatFloat(value, 'e', -1, 64), "e")
		power, _ := strconv.Atoi(exponent)
		exponent = "E" + strconv.Itoa(power)
	}
	if !strings.Contains(digits, ".") {
		digits += ".0"
	}
	return digits + exponent
}

func isMalformed(file *analysis.File, token syntax.Token) bool {
	// A part of a string that has expressions in it is never left open.
	if token.Class == syntax.StringToken && !strings.HasPrefix(token.Kind, "STRING_") {
		text := file.Source.Slice(token.Span)
		return len(text) < 2 || text[len(text)-1] != text[0] || token.Kind == "ERROR"
	}
	return token.Class == syntax.InvalidToken || token.Kind == "ERROR"
}

// scanningErrors returns the errors that start in a malformed token.
func scanningErrors(file *analysis.File) (found []diag.Diagnostic) {
	rest := file.Errors
	for token := range file.Language.Scan(file.Source.Text) {
		for ; len(rest) > 0 && rest[0].Span.Start < token.Span.End; rest = rest[1:] {
			if rest[0].Span.End > token.Span.Start && isMalformed(file, token) {
				found = append(found, rest[0])
			}
		}
	}
	return found
}
