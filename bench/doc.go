// Package bench holds the module's benchmarks, and the plain ways of writing Life that they are
// compared with. It exports nothing.
//
//	go test -bench . ./bench
//
// Names are made of key=value parts, so benchstat can pivot on size, rule, ages, backend or threads.
// The command in the report folder runs them and rewrites the figures in the docs.
package bench
