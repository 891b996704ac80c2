// Package differential compares the linter's errors with a real API server's answers, on seeded
// mutants of the valid objects in testdata. It holds only tests, behind the build tag "conformance".
package differential
