// Writes types as JSON Schema. It asks the compiler for each, so conditional and inferred types come resolved.
import ts from 'typescript';

const { TypeFlags, SymbolFlags } = ts;

export function readTypes(file, tsconfig) {
  const { options } = ts.getParsedCommandLineOfConfigFile(tsconfig, { noEmit: true, rootDir: undefined }, ts.sys);
  const program = ts.createProgram([file], options);
  const source = program.getSourceFile(file);
  const [mistake] = program.getSemanticDiagnostics(source);
  if (mistake) throw new Error(`${file}: ${ts.flattenDiagnosticMessageText(mistake.messageText, '\n')}`);
  const checker = program.getTypeChecker();
  const exported = checker.getExportsOfModule(checker.getSymbolAtLocation(source));
  /** The members of an exported type, as pairs of a name and a type. */
  const membersOf = (name) =>
    checker
      .getDeclaredTypeOfSymbol(exported.find((symbol) => symbol.name === name))
      .getProperties()
      .map((member) => [member.name, checker.getTypeOfSymbol(member)]);
  return { checker, membersOf };
}

/** JSON has no `undefined`, so that is no alternative. */
const alternativesOf = (type) =>
  (type.isUnion() ? type.types : [type]).filter(({ flags }) => !(flags & TypeFlags.Undefined));

/** Makes the schemas of one file, and gathers the named types that they refer to in `definitions`. */
export class SchemaWriter {
  definitions = {};

  constructor(checker, named) {
    this.checker = checker;
    this.named = new Map(named);
  }

  refer(name) {
    if (!(name in this.definitions)) {
      // The place is taken first, since a type may hold itself.
      this.definitions[name] = {};
      this.definitions[name] = this.#anyOf(alternativesOf(this.named.get(name)));
    }
    return { $ref: `#/$defs/${name}` };
  }

  schemaOf(type) {
    const alternatives = alternativesOf(type);
    const isSame = (other) => other.length === alternatives.length && other.every((one) => alternatives.includes(one));
    const [name] = [...this.named].find(([, other]) => isSame(alternativesOf(other))) ?? [];
    if (name) return this.refer(name);
    // The ids of diagnostics grow with every release, and a client's validator must take new ones.
    if (alternatives.some(({ value }) => value === 'option-ignored')) return { type: 'string' };
    return this.#anyOf(alternatives);
  }

  #anyOf(alternatives) {
    const literals = alternatives.filter(({ flags }) => flags & TypeFlags.Literal);
    const values = literals.map((type) => type.value ?? this.checker.typeToString(type) === 'true');
    const isBoolean = values.length === 2 && values.every((value) => typeof value === 'boolean');
    const others = alternatives.filter((type) => !literals.includes(type));
    const schemas = others.map((type) => (alternatives.length > 1 ? this.schemaOf(type) : this.#spellOut(type)));
    // The compiler's order depends on what it met first, which any change in the source can alter.
    if (values.length > 0) schemas.push(isBoolean ? { type: 'boolean' } : { enum: values.sort() });
    schemas.sort((a, b) => (JSON.stringify(a) < JSON.stringify(b) ? -1 : 1));
    return schemas.length === 1 ? schemas[0] : { anyOf: schemas };
  }

  #spellOut(type) {
    const { checker } = this;
    if (type.flags & TypeFlags.Unknown) return {};
    if (type.flags & (TypeFlags.String | TypeFlags.Number | TypeFlags.Null))
      return { type: checker.typeToString(type) };
    if (type.flags & TypeFlags.Never) return { not: {} };
    if (type.flags & TypeFlags.NonPrimitive) return { type: 'object' };
    if (checker.isArrayType(type)) return { type: 'array', items: this.schemaOf(checker.getTypeArguments(type)[0]) };
    if (type.flags & (TypeFlags.Object | TypeFlags.Intersection)) return this.#object(type);
    throw new Error(`The type ${checker.typeToString(type)} has no JSON Schema.`);
  }

  #object(type) {
    const { checker } = this;
    const schema = { type: 'object', properties: {} };
    const required = [];
    for (const member of type.getProperties().toSorted((a, b) => (a.name < b.name ? -1 : 1))) {
      const memberType = checker.getTypeOfSymbol(member);
      const alternatives = alternativesOf(memberType);
      const isFunction = alternatives.some((one) => one.getCallSignatures().length > 0);
      if (isFunction || alternatives.length === 0) continue;
      const description = ts.displayPartsToString(member.getDocumentationComment(checker));
      schema.properties[member.name] = { ...(description && { description }), ...this.schemaOf(memberType) };
      const mayBeUndefined = memberType.isUnion() && alternatives.length < memberType.types.length;
      if (!(member.flags & SymbolFlags.Optional) && !mayBeUndefined) required.push(member.name);
    }
    if (Object.keys(schema.properties).length === 0) delete schema.properties;
    if (required.length > 0) schema.required = required;
    const indexed = type.getStringIndexType();
    if (indexed) schema.additionalProperties = this.schemaOf(indexed);
    return schema;
  }
}
