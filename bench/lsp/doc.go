// Package lsp holds benchmarks that drive language servers over standard input
// and output, as an editor does:
//
//	go test ./bench/lsp -run '^$' -bench .
//
// If LOXLS names the program of that Lox server, it is measured beside lectern.
// Times run from the first byte written to the last byte read, and are medians.
package lsp
