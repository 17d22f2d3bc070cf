package book

// Title returns the chapter's name in the book, or "" for no chapter.
func (c Chapter) Title() string {
	return map[Chapter]string{
		4: "Scanning", 6: "Parsing Expressions", 7: "Evaluating Expressions", 8: "Statements and State",
		9: "Control Flow", 10: "Functions", 11: "Resolving and Binding", 12: "Classes", 13: "Inheritance",
		17: "Compiling Expressions", 18: "Types of Values", 19: "Strings", 20: "Hash Tables",
		21: "Global Variables", 22: "Local Variables", 23: "Jumping Back and Forth", 24: "Calls and Functions",
		25: "Closures", 26: "Garbage Collection", 27: "Classes and Instances", 28: "Methods and Initializers",
		29: "Superclasses", 30: "Optimization",
	}[c]
}
