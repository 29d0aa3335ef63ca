package js

import (
	"slices"
	"strings"

	"github.com/kafkaparity/kafkaparity/impl/value"
)

// methods are those that each kind of value has beside an object's, from Node 20 to 26.
var methods = map[value.Kind]string{
	value.KindArray: `at concat copyWithin entries every fill filter find findIndex findLast findLastIndex flat flatMap
		forEach includes indexOf join keys lastIndexOf map pop push reduce reduceRight reverse shift slice some sort splice
		toReversed toSorted toSpliced unshift values with`,
	value.KindString: `anchor at big blink bold charAt charCodeAt codePointAt concat endsWith fixed fontcolor fontsize
		includes indexOf isWellFormed italics lastIndexOf link localeCompare match matchAll normalize padEnd padStart repeat replace
		replaceAll search slice small split startsWith strike sub substr substring sup toLocaleLowerCase toLocaleUpperCase toLowerCase
		toUpperCase toWellFormed trim trimEnd trimLeft trimRight trimStart`,
	value.KindNumber: "toExponential toFixed toPrecision",
}

// HasMethod reports whether v inherits a function of that name.
func HasMethod(v value.Value, name string) bool {
	return name != "__proto__" && Inherited(name) || slices.Contains(strings.Fields(methods[v.Kind()]), name)
}
