package eval

import (
	"cmp"
	"strings"

	"github.com/tfk8slint/tfk8slint/lint/value"
)

// Output is an output of another unit, which a wrapper reads from that unit's state.
type Output struct {
	// Dir is the other unit's folder.
	Dir, Name string
	// Producer returns the other unit's root, or nil if that cannot be read. Few checks need it, and it costs
	// as much as the unit that asks.
	Producer func() *Root
}

// Value returns the output as its own unit works it out. It is absent if that unit cannot be read.
func (o Output) Value() value.Value {
	if producer := o.Producer(); producer != nil {
		return producer.Output(o.Name)
	}
	return value.Value{}
}

// TokenBehind returns the origin of a token that another unit hands on. read is the origin that reads the output.
func (r *Root) TokenBehind(read Origin, output Output) (token Origin, isToken bool) {
	producer := output.Producer()
	if producer == nil {
		return Origin{}, false
	}
	for _, origin := range producer.Origins(producer.Output(output.Name)) {
		if origin.Resource == nil || !strings.HasSuffix(origin.Path, "token") {
			continue
		}
		if origin.Conditional || len(origin.Applied) > 0 {
			continue // The output need not be the token itself.
		}
		// A finding may point at the resource, so this root needs its file.
		file := origin.Resource.Range().Filename
		r.Files[file] = cmp.Or(r.Files[file], producer.Files[file])
		return Origin{Origin: read.TracedTo(origin.Origin), Resource: origin.Resource}, true
	}
	return Origin{}, false
}
