package lang

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// A Habit is a word of another language that here is just an undefined name.
type Habit struct {
	Words []string
	// Marks holds characters, any of which makes a name count as one of the words.
	Marks string
	// Instead is the keyword or library name that does the same, if there is one.
	Instead string
	// Certain means that nothing but Instead can be meant.
	Certain bool
	// Help says what to do, where Instead does not say it all.
	Help string
	// Form means that the word would begin a special form, whose operands are not expressions.
	Form bool
	// Prose means that the word would begin a comment or a string, so the rest of its line is not code.
	Prose bool
}

// Habit returns the habit that explains an undefined name, or nil.
func (l *Language) Habit(name string) *Habit {
	for i := range l.Habits {
		if habit := &l.Habits[i]; slices.Contains(habit.Words, name) || strings.ContainsAny(name, habit.Marks) {
			return habit
		}
	}
	return nil
}

// HelpFor says what to write in place of a habit.
func (l *Language) HelpFor(habit *Habit) string {
	return cmp.Or(habit.Help, fmt.Sprintf("in %s this is written `%s`", l.Title, habit.Instead))
}
