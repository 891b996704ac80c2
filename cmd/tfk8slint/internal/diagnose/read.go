package diagnose

import (
	"bufio"
	"bytes"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/tfk8slint/tfk8slint/lint"
)

const (
	// maxFragmentLines is the length up to which a log with no error in it may be part of one.
	maxFragmentLines = 20
	// maxErrorLines ends an error that has no box, and so no end of its own.
	maxErrorLines = 120
)

// Read streams a log, and keeps the errors that the rules' signatures recognise.
func Read(r io.Reader, rules []lint.Rule) (*Log, error) {
	wordings, err := compile(rules)
	if err != nil {
		return nil, err
	}
	p := &parser{log: &Log{wordings: wordings, busy: map[string]step{}, lost: map[string]bool{}}, number: 1}
	scanner := bufio.NewScanner(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))
	scanner.Buffer(make([]byte, maxLine), maxLine)
	ended := 0 // 1 if the piece just read ends its line
	scanner.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		advance, text := splitLine(data, atEOF)
		ended = advance - len(text)
		return advance, text, nil
	})
	for ; scanner.Scan(); p.number += ended {
		p.read(parseLine(scanner.Bytes()))
	}
	p.close()
	if p.log.errors == 0 && p.number <= maxFragmentLines+1 {
		p.log.add(fragment, 1, string(p.loose), "", "")
	}
	return p.log, scanner.Err()
}

// parser gathers lines into errors.
type parser struct {
	log    *Log
	number int
	open   record
	// margin is that of the line being read.
	margin []byte
	// loose is the text that belongs to no error or warning.
	loose []byte
}

// record is the error or warning being read.
type record struct {
	kind recordKind
	// start is its line in the log, and lines is how many it has so far.
	start, lines  int
	text, clauses []byte
	// margin is what an unknown wrapper put before its first line, and so before the others.
	margin []byte
	unit   string
	// inClause says that the last line was a "with" or "on" that has not reached its end.
	inClause bool
}

type recordKind int

const (
	none recordKind = iota
	diagnostic
	listItem // "* address: message", before Terraform 0.12
	crash
	warning
)

func (p *parser) begin(kind recordKind, margin, text []byte) {
	p.close()
	p.open = record{
		kind: kind, start: p.number, unit: unitIn(p.margin), text: appendClipped(p.open.text[:0], text),
		clauses: p.open.clauses[:0], margin: append(p.open.margin[:0], bytes.TrimSpace(margin)...),
	}
}

func (p *parser) close() {
	if p.open.kind != none && p.open.kind != warning {
		p.log.add(printed, p.open.start, string(p.open.text), string(p.open.clauses), p.open.unit)
	}
	p.open.kind = none
}

func appendClipped(text, more []byte) []byte {
	if room := maxText - len(text); room > 0 {
		return append(append(text, more[:min(room, len(more))]...), ' ')
	}
	return text
}

func (p *parser) read(l line) {
	text := l.text
	p.margin = l.margin
	if p.open.kind != none && len(p.open.margin) > 0 {
		if rest, found := bytes.CutPrefix(text, bytes.TrimRight(p.open.margin, " |")); found {
			text = parseLine(rest).text
		}
	}
	switch {
	case len(text) == 0:
	case bytes.HasPrefix(text, panicHead):
		p.begin(crash, nil, text)
	case l.level != "":
		p.readLogged(l.level, text)
	case p.readJSON(text), p.readQuoted(text):
	case p.readProgress(text):
		if p.open.kind != crash {
			p.close()
		}
	case p.readHead(text):
	case isBoxEnd(text):
		p.close()
	case p.open.kind != none:
		p.readBody(text)
	case isClause(text):
		// Terraform prints a provider's complaint that has no severity with no head at all.
		p.begin(diagnostic, nil, nil)
		p.readBody(text)
	case isPlanned(text):
		p.log.replacing = p.log.replacing || bytes.HasPrefix(text, []byte("-/+")) || bytes.HasPrefix(text, []byte("+/-"))
	case p.number <= maxFragmentLines:
		p.loose = appendClipped(p.loose, text)
	}
}

// readLogged leaves an open error open, because TF_LOG writes into the middle of them.
func (p *parser) readLogged(level string, text []byte) {
	switch {
	case p.open.kind == crash && bytes.Contains(text, []byte("terraform-provider-")) && frame().Match(text):
		p.open.text = appendClipped(p.open.text, text)
	case level == "ERROR":
		p.log.add(logged, p.number, string(text[:min(len(text), maxText)]), "", "")
	case bytes.HasPrefix(text, errorHead):
		p.log.add(logged, p.number, string(text[len(errorHead):min(len(text), maxText)]), "", "")
	}
}

// readHead starts an error or a warning, if the line does.
func (p *parser) readHead(text []byte) bool {
	if rest, found := bytes.CutPrefix(text, []byte("* ")); found && leadingAddress().Match(rest[:min(len(rest), maxMargin)]) {
		p.begin(listItem, nil, rest)
		return true
	}
	if bytes.HasPrefix(text, []byte("Warning: ")) {
		p.begin(warning, nil, nil)
		return true
	}
	at := bytes.Index(text, errorHead)
	if crashAt := bytes.Index(text, panicHead); at < 0 && crashAt > 0 && text[crashAt-1] == ' ' && !isPlanned(text) {
		p.begin(crash, text[max(0, crashAt-maxMargin):crashAt], text[crashAt:])
		return true
	}
	// Within an error's own text, or a value, these words start nothing.
	inError := p.open.kind == diagnostic && len(text) < maxText && len(p.open.margin) == 0
	if at < 0 || at > 0 && (text[at-1] != ' ' || inError || isPlanned(text) || isSource(text)) {
		return false
	}
	margin := text[max(0, at-maxMargin):at]
	// Where the line ends were lost, the box still shows where they were.
	for inBox := range bytes.SplitSeq(text[at:], boxEnds[0]) {
		if _, rest, found := bytes.Cut(inBox, errorHead); found {
			p.begin(diagnostic, margin, bytes.ReplaceAll(rest[:min(len(rest), maxText)], boxSides[0], nil))
		}
	}
	return true
}

func (p *parser) readBody(text []byte) {
	r := &p.open
	switch {
	case isSource(text):
		r.inClause = false
	case r.inClause || isClause(text):
		if bytes.HasPrefix(text, []byte("with ")) && len(r.clauses) > 0 && !r.inClause {
			p.begin(diagnostic, nil, nil)
		}
		r.clauses = appendClipped(r.clauses, text)
		r.inClause = !r.inClause && !bytes.HasSuffix(text, []byte(":")) && !bytes.HasSuffix(text, []byte(","))
	default:
		r.text = appendClipped(r.text, text)
	}
	r.lines++
	if r.lines > maxErrorLines {
		p.close()
	}
}

var steps = [...]struct {
	words string
	step  step
}{
	{"Refreshing state...", reading}, {"Reading...", reading}, {"Read complete", finished},
	{"Creating...", changing}, {"Modifying...", changing}, {"Destroying...", deleting},
	{"Still reading", reading}, {"Still destroying", deleting}, {"Still ", changing},
	{"Creation complete", finished}, {"Modifications complete", finished}, {"Destruction complete", finished},
}

// readProgress recognises lines such as "ADDRESS: Creating...".
func (p *parser) readProgress(text []byte) bool {
	instance, rest, _ := bytes.Cut(text[:min(len(text), 2*maxMargin)], []byte(": "))
	for _, known := range steps {
		if len(rest) >= len(known.words) && string(rest[:len(known.words)]) == known.words && bytes.Contains(instance, []byte(".")) {
			p.log.progress(string(instance), known.step)
			return true
		}
	}
	return false
}
