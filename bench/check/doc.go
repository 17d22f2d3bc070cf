// Package check holds a benchmark of the memory that `lectern check` takes for large crisp programs:
//
//	go test ./bench/check -run '^$' -bench . -benchtime 1x
//
// It needs GNU time. If BASELINE names another build of lectern, that is measured too.
package check
