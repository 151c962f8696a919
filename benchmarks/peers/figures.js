// The same 25 figures as in ../skirmish.py.
const figure = { kind: "autogun", board: "sanctum", facing: "e", status: "patrol", wounds: 0 };

exports.figures = () => Array.from({ length: 25 }, (_, n) => [`r${n}`, { ...figure, at: `a${n}` }]);
