package value

// Failure is the reason why Terraform cannot evaluate an expression.
type Failure struct {
	// Function is the function that fails, if one does.
	Function string
	// Message is in Terraform's words where the function's own are known.
	Message string
	// notText is the path of a file that is not UTF-8, if that is the reason.
	notText string
}

func Fail(function, message string) Value {
	return Value{n: &node{
		kind: Failed, partial: true, failed: true, size: 1,
		extra: &extra{failure: &Failure{Function: function, Message: message}},
	}}
}

// FirstFailure returns a failure that lies in v on every side of its conditions.
func (v Value) FirstFailure() (Value, bool) {
	if !v.node().failed {
		return Value{}, false
	}
	for i, item := range v.n.items {
		if item.node().failed {
			return v.Member(i).FirstFailure()
		}
	}
	return v, true
}

// Failure returns the reason why a Failed value fails.
func (v Value) Failure() Failure {
	if v.Is(Failed) {
		return *v.n.failure
	}
	return Failure{}
}

// NotText returns what file() makes of a file that is not UTF-8.
func NotText(path string) Value {
	failed := Fail("file", "not valid UTF-8")
	failed.n.failure.notText = path
	return failed
}

// NotTextFile returns the path of the file that a value fails on because it is not UTF-8, or "".
func (v Value) NotTextFile() string {
	failed, _ := v.FirstFailure()
	return failed.Failure().notText
}
