package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// checkArguments applies to a command, and those below it, the rules that hold
// for every command line.
func checkArguments(command *cobra.Command) {
	flags := command.Flags()
	flags.VisitAll(func(flag *pflag.Flag) {
		isList := flag.Value.Type() == "stringSlice" || flag.Value.Type() == "stringArray"
		if isList {
			flag.DefValue = "" // or the help would show "[]", as it no longer sees a list
		}
		flag.Value = &strictValue{Value: flag.Value, flag: flag, flags: flags, mayRepeat: isList}
	})
	command.Args, command.RunE = withPatternsExpanded(command.Args), withPatternsExpanded(command.RunE)
	for _, below := range command.Commands() {
		checkArguments(below)
	}
}

func withPatternsExpanded(use func(*cobra.Command, []string) error) func(*cobra.Command, []string) error {
	if use == nil {
		return nil
	}
	return func(command *cobra.Command, args []string) error {
		args, err := expandPatterns(args)
		if err != nil {
			return err
		}
		return use(command, args)
	}
}

// A strictValue refuses each value that would make a flag count for nothing.
type strictValue struct {
	pflag.Value
	flag      *pflag.Flag
	flags     *pflag.FlagSet
	mayRepeat bool
	// given is the text that the flag was last given.
	given string
}

func (v *strictValue) Set(text string) error {
	switch {
	case text == "":
		return errors.New("it is empty")
	case v.isFlag(text): // as in `--junit --update`
		return fmt.Errorf("that is another flag, and --%s needs a value", v.flag.Name)
	case v.flag.Changed && !v.mayRepeat && text != v.given:
		return fmt.Errorf("--%s takes one value, and has %q already", v.flag.Name, v.given)
	}
	v.given = text
	return v.Value.Set(text)
}

func (v *strictValue) isFlag(text string) bool {
	name, hasDashes := strings.CutPrefix(text, "--")
	name, _, _ = strings.Cut(name, "=")
	return hasDashes && v.flags.Lookup(name) != nil
}
