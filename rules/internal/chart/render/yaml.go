package render

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"

	yamlv2 "go.yaml.in/yaml/v2"

	"github.com/tfk8slint/tfk8slint/lint/cache"
	"github.com/tfk8slint/tfk8slint/lint/garbage"
)

// parsedYAML is the text of one document, decoded. Renders that write that text may share it.
type parsedYAML struct {
	// content has the form that it would have as JSON.
	content any
	// incomplete is true if decoding took leaving out lines that are unknown.
	incomplete bool
	// failure, if set, has no place yet. It lies in failedLine of the document, counting from 0.
	failure    *Failure
	failedLine int
	results    sync.Map
}

// parsedDocuments spares most of the decoding after an edit, which changes few of a chart's documents.
var parsedDocuments = cache.NewFading[string, *parsedYAML](16 << 20)

// parseYAML decodes a document that the template has written.
func (t *Template) parseYAML(text string) *parsedYAML {
	if !t.isOfEditedChart {
		return parseYAMLAnew(text) // Most charts are rendered once, and keeping their documents would only take memory.
	}
	return parsedDocuments.Get(text, func() (*parsedYAML, int) {
		const tableFactor = 4
		return parseYAMLAnew(text), tableFactor * len(text)
	})
}

var yamlErrorPrefix = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^yaml: (?:line (\d+): )?`) })

func parseYAMLAnew(text string) *parsedYAML {
	garbage.AwaitCollection()
	text += "\n" // Helm ends it with a line end, which a block scalar keeps.
	var decoded any
	incomplete := false
	err := yamlv2.Unmarshal([]byte(text), &decoded)
	if err != nil && isUnknown(text) {
		text, incomplete = withoutUnknownLines(text)
		decoded = nil
		err = yamlv2.Unmarshal([]byte(text), &decoded)
	}
	if err == nil && decoded == nil {
		return &parsedYAML{}
	}
	if err == nil {
		return &parsedYAML{content: asJSON(decoded, incomplete), incomplete: incomplete}
	}

	number := 0 // The parser counts from 1, and names no line for some errors.
	if match := yamlErrorPrefix().FindStringSubmatch(err.Error()); match != nil {
		number, _ = strconv.Atoi(match[1])
	}
	lines := strings.Split(text, "\n")
	return &parsedYAML{
		failedLine: max(min(number, len(lines))-1, 0),
		failure: &Failure{
			Stage:    InYAML,
			Message:  yamlErrorPrefix().ReplaceAllString(err.Error(), ""),
			unproven: incomplete || hasUnknownNear(lines, number),
		},
	}
}

// hasUnknownNear looks around the line that the parser names, which is often not quite that of the mistake.
func hasUnknownNear(lines []string, number int) bool {
	const reach = 2
	start := min(max(number-reach, 0), len(lines))
	end := min(number+reach, len(lines))
	return isUnknown(strings.Join(lines[start:end], "\n"))
}

// withoutUnknownLines blanks each line that is wholly unknown, which may stand for any entries.
func withoutUnknownLines(text string) (rest string, blankedAny bool) {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		if isWhollyUnknown(strings.TrimSpace(line)) {
			lines[i] = ""
			blankedAny = true
		}
	}
	return strings.Join(lines, "\n"), blankedAny
}

// asJSON gives decoded YAML the form that it has as JSON.
// If the YAML is incomplete, any mapping, list or null in it may be where the rest belongs, so each is marked.
func asJSON(v any, incomplete bool) any {
	switch v := v.(type) {
	case map[any]any:
		table := make(Table, len(v))
		for key, item := range v {
			name, isText := key.(string)
			if !isText {
				name = fmt.Sprint(key)
			}
			table[name] = asJSON(item, incomplete)
		}
		if incomplete {
			table[MoreKeys] = MoreKeys
		}
		return table
	case []any:
		for i, item := range v {
			v[i] = asJSON(item, incomplete)
		}
		if incomplete {
			return append(v, MoreKeys)
		}
	case nil:
		if incomplete {
			return MoreKeys
		}
	case int:
		return float64(v)
	case int64:
		return float64(v)
	case uint64:
		return float64(v)
	}
	return v
}
