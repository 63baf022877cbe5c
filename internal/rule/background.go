package rule

// Relative returns the rule for the cells that differ from an endless background, as tables with no B0.
// Under B0 the background is alive: always if the rule keeps a full neighbourhood alive, and otherwise
// in odd generations. In that last case there are two tables, for even generations and for odd ones.
func (t Table) Relative() []Table {
	const empty, full = 0, Neighborhoods - 1
	against := func(background int) Table {
		return NewTable(func(n int) bool { return t.Next(n^background) != t.Next(background) })
	}
	switch {
	case !t.Next(empty):
		return []Table{t}
	case t.Next(full):
		return []Table{against(full)}
	}
	return []Table{against(empty), against(full)}
}
