import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { CHECKOUT } from './pages.js';

export interface Member {
  name: string;
  optional: boolean;
  /** Its TSDoc, or else that of the interface that is its type. */
  comment: string;
  /** Those of its type, if that is an object. */
  members: () => Member[];
}

/** The members of an exported interface, inherited ones too. Only the files of its own directory are read. */
export function readInterfaceMembers(file: string, name: string): Member[] {
  const path = join(CHECKOUT, file);
  const directory = join(path, '..');
  const files = readdirSync(directory).flatMap((fileName) =>
    fileName.endsWith('.ts') ? [join(directory, fileName)] : [],
  );
  const program = ts.createProgram(files, { noResolve: true, noLib: true, types: [] });
  const checker = program.getTypeChecker();
  const getComment = (symbol?: ts.Symbol) =>
    ts.displayPartsToString(symbol?.getDocumentationComment(checker)).replace(/\s+/g, ' ');

  const listMembers = (type: ts.Type): Member[] =>
    checker.getPropertiesOfType(type).map((symbol) => ({
      name: symbol.name,
      optional: (symbol.flags & ts.SymbolFlags.Optional) !== 0,
      comment: getComment(symbol) || getComment(checker.getTypeOfSymbol(symbol).getSymbol()),
      members: () => listMembers(checker.getTypeOfSymbol(symbol)),
    }));

  const source = program.getSourceFile(path);
  const module = source && checker.getSymbolAtLocation(source);
  const declared = module && checker.tryGetMemberInModuleExports(name, module);
  if (!declared) throw new Error(`${file} exports no ${name}. Correct the table that reads it.`);
  return listMembers(checker.getDeclaredTypeOfSymbol(declared));
}
