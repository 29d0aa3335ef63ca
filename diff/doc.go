// Package diff is the pipeline that every suite and command goes through:
//
//	case ──► subject ───┐
//	     ──► reference ─┼─► observations ─► differences ─► ledger ─► findings ─► report
//	     ──► judge ─────┘
//
// It reads and compares observations with no code from the implementation that
// it judges, so that a fault there cannot hide itself here.
package diff
