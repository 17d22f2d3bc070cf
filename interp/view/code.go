package view

import (
	"bufio"
	"cmp"
	"fmt"
	"strings"

	"lectern/analysis"
	"lectern/analysis/book"
	"lectern/analysis/diag"
	"lectern/interp/clox"
	"lectern/interp/engine"
	"lectern/interp/llvmir"
)

func listBytecode(out *bufio.Writer, file *analysis.File) error { return engine.Disassemble(out, file) }

func listMachineCode(out *bufio.Writer, file *analysis.File) error {
	return engine.ListMachineCode(out, file)
}

func (v View) listBookBytecode(out *bufio.Writer, file *analysis.File) error {
	if !file.Language.InBook {
		return UnavailableError("clox compiles only Lox, and this is " + file.Language.Title)
	}
	chunks, err := clox.Compile(file, cmp.Or(v.Chapter, book.CLast))
	for _, chunk := range chunks {
		out.WriteString(diag.HarmlessLines(chunk.String()))
	}
	return err
}

func listIR(out *bufio.Writer, file *analysis.File) error {
	if !llvmir.Supports(file.Language) {
		var supported []string
		for _, language := range analysis.Languages {
			if llvmir.Supports(language) {
				supported = append(supported, language.Title)
			}
		}
		return UnavailableError(fmt.Sprintf("there is LLVM IR only for %s, and this is %s", strings.Join(supported, " and "), file.Language.Title))
	}
	if len(file.Errors) > 0 {
		return &file.Errors[0]
	}
	var module llvmir.Module
	module.Add(file)
	out.WriteString(module.String())
	return nil
}
