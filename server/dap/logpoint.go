package dap

import "strings"

// A messagePart is a piece of a log point's message: plain text, or an expression that stood in braces.
type messagePart struct {
	text         string
	isExpression bool
}

// parseLogMessage cuts a message such as "x is {x}" into its parts. A brace after
// a backslash is text, and so is one that has no partner or no expression.
func parseLogMessage(message string) (parts []messagePart) {
	var text strings.Builder
	for i := 0; i < len(message); i++ {
		rest := message[i:]
		if strings.HasPrefix(rest, `\{`) || strings.HasPrefix(rest, `\}`) {
			i++
		} else if expression := leadingExpression(rest); strings.TrimSpace(expression) != "" {
			parts = append(parts, messagePart{text: text.String()}, messagePart{expression, true})
			text.Reset()
			i += len(expression) + len("}")
			continue
		}
		text.WriteByte(message[i])
	}
	return append(parts, messagePart{text: text.String()})
}

// leadingExpression returns what stands between the braces that a text starts with, if any.
// The expression may have braces of its own only in a string.
func leadingExpression(text string) string {
	if text[0] != '{' {
		return ""
	}
	inString := false
	for i := 1; i < len(text); i++ {
		switch {
		case text[i] == '"':
			inString = !inString
		case inString:
		case text[i] == '{':
			return ""
		case text[i] == '}':
			return text[1:i]
		}
	}
	return ""
}
