package profile

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"fmt"
	"strings"
)

// pprof's format is a protocol buffer, which proto/profile.proto in github.com/google/pprof
// defines. That module has a writer, but its package compiles two dozen regular
// expressions at start-up. So only the tests use it, to read what this file writes.

// The numbers of the fields, for each message.
const (
	profileSampleType, profileSample, profileMapping, profileLocation = 1, 2, 3, 4
	profileFunction, profileStringTable, profileDuration              = 5, 6, 10

	valueTypeName, valueTypeUnit = 1, 2
	sampleLocation, sampleValue  = 1, 2

	mappingID, mappingFile, mappingHasFunctions, mappingHasFiles, mappingHasLines = 1, 5, 7, 8, 9

	locationID, locationMapping, locationLine = 1, 2, 4
	lineFunction, lineNumber                  = 1, 2

	functionID, functionName, functionFile, functionStartLine = 1, 2, 4, 5
)

// A message is an encoded protocol buffer. Each field is its number and wire type, and then its value.
type message []byte

func (m message) number(field, value int64) message {
	const varint = 0
	return binary.AppendUvarint(binary.AppendUvarint(m, uint64(field<<3|varint)), uint64(value))
}

// bytes adds a string, or a message inside this one.
func (m message) bytes(field int64, value []byte) message {
	const withLength = 2
	m = binary.AppendUvarint(binary.AppendUvarint(m, uint64(field<<3|withLength)), uint64(len(value)))
	return append(m, value...)
}

// A pprofWriter adds each string, function and location to the profile when it is first
// needed. Other messages refer to them by number.
type pprofWriter struct {
	profile   message
	strings   int64
	functions map[*Function]int64
	locations map[Site]int64
	// file is the number of the program's path.
	file int64
	// namesakes counts the functions that have each name.
	namesakes map[string]int
}

// Pprof returns the profile as a file for `go tool pprof`, which is to find the program at a path.
func (p *Profile) Pprof(path string) []byte {
	w := &pprofWriter{functions: map[*Function]int64{}, locations: map[Site]int64{}, namesakes: map[string]int{}}
	for _, f := range p.ByFunction() {
		w.namesakes[f.Name]++
	}
	w.addString("") // the format wants this one first
	w.file = w.addString(path)
	w.addSampleType("samples", "count")
	w.addSampleType("time", "nanoseconds")
	// The mapping tells pprof not to look for names in an executable.
	w.add(profileMapping, message{}.number(mappingID, 1).number(mappingFile, w.file).
		number(mappingHasFunctions, 1).number(mappingHasFiles, 1).number(mappingHasLines, 1))
	for _, s := range p.Samples {
		var sample message
		for _, site := range s.Stack {
			sample = sample.number(sampleLocation, w.location(site))
		}
		w.add(profileSample, sample.number(sampleValue, int64(s.Count)).number(sampleValue, int64(s.Time)))
	}
	_, sum := p.Total()

	var file bytes.Buffer
	compressor := gzip.NewWriter(&file)
	_, _ = compressor.Write(w.profile.number(profileDuration, int64(sum))) // a write to memory cannot fail
	_ = compressor.Close()
	return file.Bytes()
}

func (w *pprofWriter) add(field int64, value []byte) { w.profile = w.profile.bytes(field, value) }

func (w *pprofWriter) addString(text string) int64 {
	w.add(profileStringTable, []byte(strings.ToValidUTF8(text, "\uFFFD")))
	w.strings++
	return w.strings - 1
}

func (w *pprofWriter) addSampleType(name, unit string) {
	w.add(profileSampleType, message{}.number(valueTypeName, w.addString(name)).number(valueTypeUnit, w.addString(unit)))
}

func (w *pprofWriter) location(site Site) int64 {
	id := w.locations[site]
	if id == 0 {
		id = int64(len(w.locations) + 1)
		w.locations[site] = id
		line := message{}.number(lineFunction, w.function(site.Function)).number(lineNumber, int64(site.Line+1))
		w.add(profileLocation, message{}.number(locationID, id).number(locationMapping, 1).bytes(locationLine, line))
	}
	return id
}

func (w *pprofWriter) function(f *Function) int64 {
	id := w.functions[f]
	if id == 0 {
		id = int64(len(w.functions) + 1)
		w.functions[f] = id
		name := f.Name
		if w.namesakes[name] > 1 { // pprof would take them for one
			name = fmt.Sprintf("%s:%d", name, f.Line+1)
		}
		w.add(profileFunction, message{}.number(functionID, id).number(functionName, w.addString(name)).
			number(functionFile, w.file).number(functionStartLine, int64(f.Line+1)))
	}
	return id
}
