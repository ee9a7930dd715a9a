// Makes the compiler hold some hundred megabytes: each level has ten times the tokens of the one before.
#define TEN(x) x, x, x, x, x, x, x, x, x, x
extern const char NAME[] = {TEN(TEN(TEN(TEN(TEN(TEN(1)))))), TEN(TEN(TEN(TEN(TEN(TEN(2))))))};
