// Package facts holds what is known of Kubernetes, clouds, registry modules and charts. The
// files under generated are written by a program; those under curated carry their sources.
// Each is decoded on first use, because most runs need few of them.
package facts

import (
	"bytes"
	"encoding/json"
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

func (t *table[T]) index() {
	if t.groups != nil {
		return
	}
	t.groups, t.decoded = map[string]string{}, map[string]T{}
	key, start, end := "#", 0, 0
	for line := range strings.Lines(t.text) {
		first, _, _ := strings.Cut(line, "\t")
		if first != key {
			t.groups[key] += t.text[start:end]
			key, start = first, end
		}
		end += len(line)
	}
	t.groups[key] += t.text[start:end]
}

// get returns the group with a first column, and whether there is one.
func (t *table[T]) get(key string) (T, bool) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.index()
	decoded, done := t.decoded[key]
	text, exists := t.groups[key]
	if done || !exists || strings.HasPrefix(key, "#") {
		return decoded, done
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
	var keys []string
	for key := range t.groups {
		if !strings.HasPrefix(key, "#") {
			keys = append(keys, key)
		}
	}
	return keys
}

func decode[T any](text string) (decoded T) {
	if err := json.Unmarshal([]byte(text), &decoded); err != nil {
		panic("an embedded fact is not valid JSON: " + err.Error())
	}
	return decoded
}

// rows is a JSON array whose rows are looked up by one field. Only those that are asked for are decoded.
type rows[T any] struct {
	text string
	key  func(T) string

	once  sync.Once
	raw   []json.RawMessage
	byKey sync.Map
}

func (r *rows[T]) mentioning(text string) []T {
	if !strings.Contains(r.text, text) {
		return nil
	}
	r.once.Do(func() { r.raw = decode[[]json.RawMessage](r.text) })
	var found []T
	for _, row := range r.raw {
		if bytes.Contains(row, []byte(text)) {
			found = append(found, decode[T](string(row)))
		}
	}
	return found
}

func (r *rows[T]) remembered(key string, find func() []T) []T {
	found, done := r.byKey.Load(key)
	if !done {
		found, _ = r.byKey.LoadOrStore(key, find())
	}
	return found.([]T)
}

func (r *rows[T]) all() []T { return r.remembered("", func() []T { return r.mentioning("") }) }

func (r *rows[T]) get(key string) []T {
	quoted := `"` + key + `"`
	return r.remembered(quoted, func() []T {
		return slices.DeleteFunc(r.mentioning(quoted), func(row T) bool { return r.key(row) != key })
	})
}
