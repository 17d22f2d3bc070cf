package view

import (
	"bufio"
	"fmt"
	"strings"

	"lectern/analysis"
	"lectern/interp/engine"
	"lectern/interp/llvmir"
)

func listBytecode(out *bufio.Writer, file *analysis.File) error { return engine.Disassemble(out, file) }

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
