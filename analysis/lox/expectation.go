package lox

// An expectation is something that the grammar needs at one point.
type expectation struct {
	kind kind
	what string // as in "expected a name"
	// within names what was being read, as in "this `print` statement".
	within string
	book   string
}

var (
	wantExpression = &expectation{placeholder, "an expression", "", "Expect expression."}
	wantStatement  = &expectation{placeholder, "a statement", "", "Expect expression."}
	wantTarget     = &expectation{placeholder, "a variable or a property", "assignment", "Invalid assignment target."}

	wantGroupEnd     = &expectation{rightParen, "`)`", "expression", "Expect ')' after expression."}
	wantArgumentsEnd = &expectation{rightParen, "`)`", "call", "Expect ')' after arguments."}
	wantProperty     = &expectation{identifier, "a property name", "", "Expect property name after '.'."}
	wantSuperDot     = &expectation{dot, "`.`", "use of `super`", "Expect '.' after 'super'."}
	wantSuperMethod  = &expectation{identifier, "a method name", "use of `super`", "Expect superclass method name."}

	wantStatementEnd = &expectation{semicolon, "`;`", "statement", "Expect ';' after expression."}
	wantPrintEnd     = &expectation{semicolon, "`;`", "`print` statement", "Expect ';' after value."}
	wantReturnEnd    = &expectation{semicolon, "`;`", "`return` statement", "Expect ';' after return value."}
	wantVariableName = &expectation{identifier, "a variable name", "`var` declaration", "Expect variable name."}
	wantVariableEnd  = &expectation{semicolon, "`;`", "`var` declaration", "Expect ';' after variable declaration."}
	wantBlockEnd     = &expectation{rightBrace, "`}`", "block", "Expect '}' after block."}

	wantIfStart      = &expectation{leftParen, "`(`", "`if` condition", "Expect '(' after 'if'."}
	wantIfEnd        = &expectation{rightParen, "`)`", "`if` condition", "Expect ')' after if condition."}
	wantWhileStart   = &expectation{leftParen, "`(`", "`while` condition", "Expect '(' after 'while'."}
	wantWhileEnd     = &expectation{rightParen, "`)`", "`while` condition", "Expect ')' after condition."}
	wantForStart     = &expectation{leftParen, "`(`", "`for` header", "Expect '(' after 'for'."}
	wantForCondition = &expectation{semicolon, "`;`", "`for` condition", "Expect ';' after loop condition."}
	wantForEnd       = &expectation{rightParen, "`)`", "`for` header", "Expect ')' after for clauses."}

	wantFunctionName       = &expectation{identifier, "a function name", "function", "Expect function name."}
	wantFunctionParameters = &expectation{leftParen, "`(`", "parameter list", "Expect '(' after function name."}
	wantFunctionBody       = &expectation{leftBrace, "`{`", "function body", "Expect '{' before function body."}
	wantMethodName         = &expectation{identifier, "a method name", "class", "Expect method name."}
	wantMethodParameters   = &expectation{leftParen, "`(`", "parameter list", "Expect '(' after method name."}
	wantMethodBody         = &expectation{leftBrace, "`{`", "method body", "Expect '{' before method body."}
	wantParameter          = &expectation{identifier, "a parameter name", "parameter list", "Expect parameter name."}
	wantParametersEnd      = &expectation{rightParen, "`)`", "parameter list", "Expect ')' after parameters."}

	wantClassName  = &expectation{identifier, "a class name", "class", "Expect class name."}
	wantSuperclass = &expectation{identifier, "a superclass name", "class", "Expect superclass name."}
	wantClassBody  = &expectation{leftBrace, "`{`", "class body", "Expect '{' before class body."}
	wantClassEnd   = &expectation{rightBrace, "`}`", "class", "Expect '}' after class body."}
)

// These are of the extensions. Their last words are in the book's manner.
var (
	wantConditionalColon = &expectation{colon, "`:`", "conditional expression", "Expect ':' after then branch of conditional expression."}
	wantLambdaParameters = &expectation{leftParen, "`(`", "parameter list", "Expect '(' after 'fun'."}
	wantLambdaBody       = &expectation{leftBrace, "`{`", "function body", "Expect '{' before function body."}
	wantListEnd          = &expectation{rightBracket, "`]`", "list", "Expect ']' after list elements."}
	wantIndexEnd         = &expectation{rightBracket, "`]`", "index", "Expect ']' after index."}
	wantInterpolationEnd = &expectation{stringTail, "`}`", "string", "Expect '}' after interpolated expression."}

	wantBreakEnd      = &expectation{semicolon, "`;`", "`break` statement", "Expect ';' after 'break'."}
	wantContinueEnd   = &expectation{semicolon, "`;`", "`continue` statement", "Expect ';' after 'continue'."}
	wantConstantName  = &expectation{identifier, "a name", "`const` declaration", "Expect constant name."}
	wantConstantValue = &expectation{equal, "`=`", "`const` declaration", "Expect '=' after constant name."}
	wantConstantEnd   = &expectation{semicolon, "`;`", "`const` declaration", "Expect ';' after constant declaration."}

	wantSwitchStart    = &expectation{leftParen, "`(`", "`switch` value", "Expect '(' after 'switch'."}
	wantSwitchValueEnd = &expectation{rightParen, "`)`", "`switch` value", "Expect ')' after value."}
	wantSwitchBody     = &expectation{leftBrace, "`{`", "`switch`", "Expect '{' before switch cases."}
	wantSwitchEnd      = &expectation{rightBrace, "`}`", "`switch`", "Expect '}' after switch cases."}
	wantCase           = &expectation{caseWord, "`case` or `default`", "`switch`", "Expect 'case' or 'default'."}
	wantCaseColon      = &expectation{colon, "`:`", "case", "Expect ':' after case value."}
)
