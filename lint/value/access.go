package value

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"
)

// Traverse follows attributes and literal indexes, as in .a[0].b.
func (o *Ops) Traverse(v Value, steps hcl.Traversal) Value {
	for _, step := range steps {
		switch step := step.(type) {
		case hcl.TraverseAttr:
			v = o.Attribute(v, step.Name)
		case hcl.TraverseIndex:
			v = o.Index(v, o.FromCty(step.Key))
		}
	}
	return v
}

// Attribute returns v.name.
func (o *Ops) Attribute(v Value, name string) Value {
	switch n := v.node(); n.kind {
	case Failed, Choice:
		return o.EachSide(v, func(side Value) Value { return o.Attribute(side, name) })
	case Lazy:
		return v.LendHistory(n.lazy.Attribute(name), name)
	case Unknown:
		if n.unknown.Lookup != nil {
			return v.LendHistory(n.unknown.Lookup(name), name)
		}
		if n.unknown.At != nil {
			return v.LendHistory(n.unknown.At(OfText(name)), "")
		}
		return o.partOfUnknown(v, "."+name, func(shape Value) Value { return o.Attribute(shape, name) })
	case Map:
		if i, found := slices.BinarySearch(n.keys, name); found {
			return v.Member(i)
		}
		if v.Open() {
			return o.Attribute(v.LendHistory(n.rest, ""), name)
		}
		if n.form == Collection {
			return missingKey(v, OfText(name), "does not have an element with the key")
		}
		return missingKey(v, OfText(name), "does not have an attribute named")
	case List:
		if v.mayBeSingleBlock() {
			return o.Attribute(v.Member(0), name)
		}
	case Null:
		return readsNull(v, OfText(name), "Attempt to get attribute from null value")
	}
	return Fail("", "no such attribute")
}

// holdsBlocks reports whether v is a list of a resource's nested blocks, or of its instances.
func (v Value) holdsBlocks() bool {
	return v.Len() > 0 && v.n.form == Collection && v.n.items[0].Is(Lazy)
}

// mayBeSingleBlock reports whether a List may be an object to Terraform. Without a schema, a block
// that may appear only once looks like a list of one.
func (v Value) mayBeSingleBlock() bool {
	readDirectly := v.trail == nil && v.written == nil
	return readDirectly && v.Len() == 1 && v.holdsBlocks()
}

func missingKey(v, key Value, predicts string) Value {
	detail := "reads " + ShownKey(key) + " of a value that has no such key"
	return MistakeIn(v, "", "no such attribute", predicts, detail).MarkUnfilled(key.unfilled)
}

func readsNull(v, key Value, predicts string) Value {
	return MistakeIn(v, "", "no such attribute", predicts, "reads "+ShownKey(key)+" of a value that is null")
}

// partOfUnknown applies an accessor, as in ".name" or "[0]", to an Unknown. partOfShape does the same to its shape.
func (o *Ops) partOfUnknown(v Value, accessor string, partOfShape func(Value) Value) Value {
	details := v.n.unknown
	if details.Primitive != cty.NilType {
		return Fail("", "no such attribute")
	}
	if each, hasEach := v.EachMember(); hasEach {
		return each
	}
	part := StepInto(v, accessor)
	if !details.Shape.HasContent() {
		return part
	}
	shape := partOfShape(details.Shape)
	if !shape.Is(Failed) {
		part.n.unknown.SetShape(shape, details.typed)
	} else if details.typed {
		return shape // Terraform can tell from the type that there is no such part.
	}
	return part
}

// Index returns collection[key].
func (o *Ops) Index(collection, key Value) Value {
	return o.EachSideOfAll([]Value{collection, key}, func(operands []Value) Value {
		return o.indexOneSide(operands[0], operands[1])
	})
}

// indexOneSide is Index for operands that are neither failed nor undecided.
func (o *Ops) indexOneSide(v, key Value) Value {
	if at := v.Details().At; at != nil && !key.UnknownAtPlan() {
		return v.LendHistory(at(key), "")
	}
	if key.Is(Unknown) {
		return o.IndexByUnknown(v.Expanded(), key, Value{})
	}
	name, isPrimitive := key.Text()
	switch {
	case !isPrimitive:
		return Fail("", "invalid index")
	case v.Is(Null):
		return readsNull(v, key, "Attempt to index null value")
	case v.Is(Unknown) && key.Is(Number):
		return o.partOfUnknown(v, "["+name+"]", func(shape Value) Value { return o.Index(shape, key) })
	case v.Is(Map) && !v.Open() && !v.Has(name):
		return missingKey(v, key, "Invalid index")
	case !v.Is(List):
		return o.Attribute(v, name)
	}

	position, err := strconv.Atoi(name)
	isPosition := err == nil && position >= 0
	switch {
	case v.Form() == Set:
		const predicts = "Elements of a set are identified only by their value"
		return MistakeIn(v, "", "invalid index", predicts, "indexes a set")
	case !isPosition:
		return Fail("", "invalid index")
	case v.Open():
		// The members that are unknown to us may come first.
		return o.DeriveLoosely("index", v, key)
	case position >= v.Len():
		return pastTheEnd(v, position)
	}
	return v.Member(position)
}

func pastTheEnd(list Value, position int) Value {
	count := "none"
	if list.Len() > 0 {
		count = strconv.Itoa(list.Len())
	}
	detail := fmt.Sprintf("reads element %d of a list that has %s", position, count)
	return MistakeIn(list, "", "invalid index", "Invalid index", detail)
}

// IndexByUnknown returns the member that an unknown key picks, or else the fallback, if there is one.
func (o *Ops) IndexByUnknown(v, key, fallback Value) Value {
	key.NoteComparison(v)
	if key.UnknownAtPlan() {
		return o.Derive("index", key, v)
	}
	if each, hasEach := v.EachMember(); hasEach {
		return each
	}
	switch {
	case v.Is(Unknown):
		part := StepInto(v, "[*]")
		part.n.unknown.ID = Mix(part.n.unknown.ID, key.Identity())
		return part
	case !v.node().isContainer():
		return Fail("", "invalid index")
	case v.Open() || v.Len() >= maxLeaves:
		return o.DeriveLoosely("index", v, key)
	case v.Len() == 0 && !fallback.HasContent():
		return Fail("", "invalid index")
	}
	// This builds key == k0 ? v[k0] : key == k1 ? v[k1] : fallback, from its end.
	result := fallback
	allowed := key.Details().OneOf
	if allowed != nil && !slices.ContainsFunc(allowed, func(name string) bool { return !v.Has(name) }) {
		result = Value{} // Every key that is allowed is there.
	}
	for i := v.Len() - 1; i >= 0; i-- {
		if !result.HasContent() {
			result = v.Member(i)
			continue
		}
		isThisKey := Condition{ID: equalityID(key, v.keyOf(i)), Why: key.Why()}
		result = o.Choose(isThisKey, v.Member(i), result)
	}
	return result
}

// Truth returns a value as a condition, which may be written as text.
func (v Value) Truth() (result, known bool) {
	switch n := v.node(); {
	case n.kind == Bool:
		return n.exact == cty.True, true
	case n.kind == String && (n.text == "true" || n.text == "1"):
		return true, true
	case n.kind == String && (n.text == "false" || n.text == "0"):
		return false, true
	}
	return false, false
}

// WholeNumber returns a value as a whole number, which may be written as text. It is clamped to 32 bits.
func (o *Ops) WholeNumber(v Value) (int, bool) {
	v = o.Convert(v, cty.Number, nil)
	if !v.Is(Number) {
		return 0, false
	}
	number := v.n.exact.AsBigFloat()
	whole, _ := number.Int64()
	clamped := max(math.MinInt32, min(whole, math.MaxInt32))
	return int(clamped), number.IsInt()
}

// Get follows keys into a Map. A key that is certain to be absent gives the zero Value.
func (o *Ops) Get(v Value, keys ...string) Value {
	for _, key := range keys {
		v = o.EachSide(v, func(side Value) Value {
			if side.Is(Map) && !side.Open() && !side.Has(key) {
				return Value{} // Rules ask for many keys that are absent, and the failure would be worded for nothing.
			}
			part := o.Attribute(side, key)
			if part.Is(Failed) && !side.Has(key) {
				return Value{} // The key is absent. A member that is there and fails stays a failure.
			}
			return part
		}).orAt(v.site)
	}
	return v
}
