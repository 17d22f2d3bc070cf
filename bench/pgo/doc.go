// Package pgo holds the benchmarks whose profile guides Go's compiler when it builds lectern. To make the profile again:
//
//	go test ./bench/pgo -trimpath -run '^$' -bench . -benchtime 10s -cpuprofile cmd/lectern/default.pgo
//
// They leave out the VM, whose loop is tuned by hand.
package pgo
