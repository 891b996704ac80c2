package rules_test

import (
	"fmt"
	"go/types"
	"os"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
)

const modulePath = "github.com/tfk8slint/tfk8slint"

// TestExportedAPI keeps every released line, and makes each new one a visible decision.
func TestExportedAPI(t *testing.T) {
	listing := listAPI(t)
	compareWithFile(t, "testdata/api/current.txt", strings.Join(listing, "\n")+"\n")
	released, err := os.ReadFile("testdata/api/released.txt")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.SplitSeq(strings.TrimSpace(string(released)), "\n") {
		if !slices.Contains(listing, line) {
			t.Errorf("a release has promised this: %s", line)
		}
	}
}

// apiLister names a type without its package, so that moving one behind an alias changes no line.
type apiLister struct {
	lines []string
	seen  map[*types.Named]bool
}

func listAPI(t *testing.T) []string {
	loaded, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedTypes}, modulePath+"/lint/...", modulePath+"/rules/...")
	if err != nil || packages.PrintErrors(loaded) > 0 {
		t.Fatal("cannot load the packages:", err)
	}
	l := apiLister{seen: map[*types.Named]bool{}}
	for _, pkg := range loaded {
		if strings.Contains(pkg.PkgPath, "/internal") {
			continue
		}
		for _, name := range pkg.Types.Scope().Names() {
			l.addObject(pkg.Types.Scope().Lookup(name))
		}
	}
	slices.Sort(l.lines)
	return l.lines
}

func (l *apiLister) addObject(object types.Object) {
	if !object.Exported() {
		return
	}
	name, spelt := object.Pkg().Name()+"."+object.Name(), l.spell(object.Type())
	switch object := object.(type) {
	case *types.Const:
		l.lines = append(l.lines, fmt.Sprintf("const %s %s = %s", name, spelt, object.Val()))
	case *types.TypeName:
		l.lines = append(l.lines, "type "+name)
	default:
		l.lines = append(l.lines, name+" "+spelt)
	}
}

// spell returns a type without parameter names, and lists the members of each of our types in it.
func (l *apiLister) spell(of types.Type) string {
	switch of := types.Unalias(of).(type) {
	case *types.Named:
		return l.spellNamed(of)
	case *types.Pointer:
		return "*" + l.spell(of.Elem())
	case *types.Slice:
		return "[]" + l.spell(of.Elem())
	case *types.Map:
		return "map[" + l.spell(of.Key()) + "]" + l.spell(of.Elem())
	case *types.Signature:
		parameters := l.spellTuple(of.Params())
		if of.Variadic() {
			parameters += "..."
		}
		return "func(" + parameters + ") (" + l.spellTuple(of.Results()) + ")"
	default:
		return of.String()
	}
}

func (l *apiLister) spellTuple(tuple *types.Tuple) string {
	var spelt []string
	for variable := range tuple.Variables() {
		spelt = append(spelt, l.spell(variable.Type()))
	}
	return strings.Join(spelt, ", ")
}

func (l *apiLister) spellNamed(named *types.Named) string {
	name, pkg := named.Obj().Name(), named.Obj().Pkg()
	for argument := range named.TypeArgs().Types() {
		name += "[" + l.spell(argument) + "]"
	}
	if pkg == nil {
		return name
	}
	if !strings.HasPrefix(pkg.Path(), modulePath) {
		return pkg.Name() + "." + name
	}
	if !l.seen[named.Origin()] {
		l.seen[named.Origin()] = true
		l.addMembers(named.Origin())
	}
	return name
}

func (l *apiLister) addMembers(named *types.Named) {
	name := named.Obj().Name()
	add := func(kind string, member types.Object, suffix string) {
		if member.Exported() {
			l.lines = append(l.lines, fmt.Sprintf("%s %s.%s %s%s", kind, name, member.Name(), l.spell(member.Type()), suffix))
		}
	}
	switch underlying := named.Underlying().(type) {
	case *types.Struct:
		for i := range underlying.NumFields() {
			add("field", underlying.Field(i), strings.TrimRight(" "+underlying.Tag(i), " "))
		}
		if types.Comparable(named) {
			l.lines = append(l.lines, "comparable "+name)
		}
	case *types.Interface:
		// A further method would break those who implement the interface.
		l.lines = append(l.lines, fmt.Sprintf("interface %s has %d methods", name, underlying.NumMethods()))
		for method := range underlying.Methods() {
			add("method", method, "")
		}
	default:
		l.lines = append(l.lines, "underlying "+name+" "+l.spell(underlying))
	}
	onValue := types.NewMethodSet(named)
	for method := range types.NewMethodSet(types.NewPointer(named)).Methods() {
		if onValue.Lookup(method.Obj().Pkg(), method.Obj().Name()) != nil {
			add("method", method.Obj(), "")
		} else {
			add("pointer method", method.Obj(), "")
		}
	}
}
