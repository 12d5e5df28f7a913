/** The starts and all that they lead to, nearest first. */
export function reachable<Node>(starts: Iterable<Node>, next: (node: Node) => Iterable<Node>): Set<Node> {
  const reached = new Set(starts);
  for (const node of reached) for (const each of next(node)) reached.add(each);
  return reached;
}
