module github.com/life/life/bench/report

go 1.26.0

require (
	golang.org/x/exp v0.0.0-20261121134650-e1094eeca1b5
	golang.org/x/perf v0.0.0-20260929162123-406019bb8b68
)

require github.com/aclements/go-moremath v0.0.0-20210112150236-f10218a38794 // indirect
