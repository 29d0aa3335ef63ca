// Package shape takes a stored case apart: its event into records, its schemas
// into types. Generators, mutation and shrinking all work on these parts, so
// they serve any case, whoever wrote it.
package shape
