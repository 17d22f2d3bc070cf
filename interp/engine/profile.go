package engine

import (
	"cmp"
	"context"

	"lectern/analysis"
	"lectern/analysis/syntax"
	"lectern/interp/bytecode"
	"lectern/interp/profile"
	"lectern/interp/vm"
)

// CanProfile is false where [Engine.Profile] finds no samples: in a browser.
const CanProfile = vm.CanSample

// Profile is [Engine.Run], and also samples where the time goes. The profile is nil if nothing ran.
func (e *Engine) Profile(ctx context.Context, file *analysis.File, options RunOptions) (outcome Outcome, result *profile.Profile) {
	var unit *bytecode.Unit
	defer func() {
		if e.sampler != nil {
			result = toProfile(unit, e.sampler.Stop())
			e.useSampler(nil)
		}
	}()
	return e.run(ctx, file, options, func(boxes []vm.Value) (main vm.Value) {
		unit, main = e.loadUnit(file, e.compileOptions(), boxes)
		e.useSampler(e.Machine.StartSampling(unit))
		return main
	}), nil
}

func (e *Engine) useSampler(sampler *vm.Sampler) {
	e.sampler = sampler
	if e.Native != nil {
		e.Native.SampleWith(sampler)
	}
}

// Waiting calls a function in which the run waits for a person. A profile leaves that time out.
func (e *Engine) Waiting(wait func()) {
	if !CanProfile || e.sampler == nil {
		wait()
	} else {
		e.sampler.Exclude(wait)
	}
}

// Count is [Engine.Run], and also counts how often each line runs. The counts are nil
// if nothing ran. Counting slows some lines more than others, so it is no part of a profile.
func (e *Engine) Count(ctx context.Context, file *analysis.File, options RunOptions) (Outcome, *profile.Counts) {
	var unit *bytecode.Unit
	outcome := e.run(ctx, file, options, func(boxes []vm.Value) (main vm.Value) {
		counting := e.compileOptions()
		counting.Debug, counting.Count = true, true
		unit, main = e.loadUnit(file, counting, boxes)
		return main
	})
	if unit == nil {
		return outcome, nil
	}
	return outcome, profile.CountLines(unit)
}

func toProfile(unit *bytecode.Unit, samples []vm.Sample) *profile.Profile {
	p := &profile.Profile{File: unit.Tree.File}
	functions := map[*bytecode.Function]*profile.Function{}
	for _, s := range samples {
		stack := make([]profile.Site, len(s.Stack))
		for i, site := range s.Stack {
			if functions[site.Function] == nil {
				functions[site.Function] = describeFunction(unit, site.Function)
			}
			stack[i] = profile.Site{Function: functions[site.Function], Line: site.Line}
		}
		p.Samples = append(p.Samples, profile.Sample{Stack: stack, Count: s.Samples, Time: s.Time})
	}
	return p
}

func describeFunction(unit *bytecode.Unit, f *bytecode.Function) *profile.Function {
	if f == unit.Main() {
		return &profile.Function{Name: "(top level)", IsTopLevel: true}
	}
	t, name := unit.Tree, cmp.Or(f.Name, "(anonymous)")
	if t.Kind(f.Node) == syntax.Method {
		name = t.Name(t.Child(classOf(t, f.Node), 0)) + "." + name
	}
	return &profile.Function{Name: name, Line: linesOf(t, f.Node).first}
}

// classOf returns the class that declares a method. A node comes after its children.
func classOf(t *syntax.Tree, method syntax.NodeID) syntax.NodeID {
	class := method
	for t.Kind(class) != syntax.Class || !t.Span(class).Covers(t.Span(method)) {
		class++
	}
	return class
}
