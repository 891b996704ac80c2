// Package facts holds what is known of Kubernetes, clouds, registry modules and charts. The
// files under generated are written by a program; those under curated carry their sources.
// Each is decoded on first use, because most runs need few of them.
package facts

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"sync"
)

// table is tab-separated text whose rows are grouped by their first column. Only the groups
// that are asked for are ever decoded.
type table[T any] struct {
	text   string
	decode func(rows [][]string) T

	mutex   sync.Mutex
	groups  map[string]string
	decoded map[string]T
}

// index splits the text into its groups, once. Rows with the same key mostly stand together, so it takes them in runs.
func (t *table[T]) index() {
	if t.groups != nil {
		return
	}
	t.groups = map[string]string{}
	t.decoded = map[string]T{}
	runKey := commentMark
	var runStart, runEnd int
	for line := range strings.Lines(t.text) {
		key, _, _ := strings.Cut(line, "\t")
		if key != runKey {
			t.groups[runKey] += t.text[runStart:runEnd]
			runKey = key
			runStart = runEnd
		}
		runEnd += len(line)
	}
	t.groups[runKey] += t.text[runStart:runEnd]
	maps.DeleteFunc(t.groups, func(key, _ string) bool { return strings.HasPrefix(key, commentMark) })
}

// commentMark starts a line that is no row.
const commentMark = "#"

// get returns the group with a first column, and whether there is one.
func (t *table[T]) get(key string) (T, bool) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.index()
	if decoded, done := t.decoded[key]; done {
		return decoded, true
	}
	text, exists := t.groups[key]
	if !exists {
		var none T
		return none, false
	}
	var rows [][]string
	for line := range strings.Lines(text) {
		rows = append(rows, strings.Split(strings.TrimSuffix(line, "\n"), "\t"))
	}
	t.decoded[key] = t.decode(rows)
	return t.decoded[key], true
}

// keys returns the first columns, in no order.
func (t *table[T]) keys() []string {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.index()
	return slices.Collect(maps.Keys(t.groups))
}

// decodeEach makes a table's decode function from that of one row.
func decodeEach[T any](decodeRow func(row []string) T) func([][]string) []T {
	return func(rows [][]string) []T {
		decoded := make([]T, len(rows))
		for i, row := range rows {
			decoded[i] = decodeRow(row)
		}
		return decoded
	}
}

// splitPath splits a dotted path at its last dot. The parent of a single name is "".
func splitPath(path string) (parent, name string) {
	dot := strings.LastIndexByte(path, '.')
	return path[:max(dot, 0)], path[dot+1:]
}

func decodeJSON[T any](text string) (decoded T) {
	if err := json.Unmarshal([]byte(text), &decoded); err != nil {
		panic("an embedded fact is not valid JSON: " + err.Error())
	}
	return decoded
}

// jsonTable is a JSON array whose rows are looked up by one field. Only those that are asked for are decoded.
// Each row starts a line, and any further lines of it are indented.
type jsonTable[T any] struct {
	text string
	key  func(T) string

	once  sync.Once
	rows  []string
	byKey sync.Map
}

// mentioning decodes the rows whose JSON holds a text.
func (t *jsonTable[T]) mentioning(text string) (found []T) {
	const rowStart = "\n{"
	t.once.Do(func() { t.rows = strings.Split(t.text, rowStart)[1:] }) // The array's bracket comes first.
	for _, row := range t.rows {
		if strings.Contains(row, text) {
			// A comma follows the row, or the array's bracket.
			found = append(found, decodeJSON[T]("{"+strings.TrimRight(row, ",]\r\n")))
		}
	}
	return found
}

func (t *jsonTable[T]) remembered(key string, find func() []T) []T {
	found, done := t.byKey.Load(key)
	if !done {
		found, _ = t.byKey.LoadOrStore(key, find())
	}
	return found.([]T)
}

func (t *jsonTable[T]) all() []T {
	// No quoted key is empty, and every row mentions "".
	return t.remembered("", func() []T { return t.mentioning("") })
}

// get returns the rows with a key. The caller must not change them.
func (t *jsonTable[T]) get(key string) []T {
	return t.remembered(`"`+key+`"`, func() []T {
		// The opening quote is left out: every string has one, which would slow the search.
		return slices.DeleteFunc(t.mentioning(key+`"`), func(row T) bool { return t.key(row) != key })
	})
}
