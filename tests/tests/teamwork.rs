//! Projects in git, operators that change documents, and packs, judged by the real programs.

use std::fs;
use std::process::Command;

use werkbank_document::{Document, Guid, Patch};
use werkbank_graph::{Graph, Placement, Registry, Snapshot, Source};
use werkbank_store::{Action, Destination, Error, Home, Lock, Project, exchange, share};
use werkbank_tests::{Outcome, Sandbox};

/// Runs git in the project `p`, with nothing of the user's configuration or environment.
fn try_git(sandbox: &Sandbox, arguments: &str) -> Outcome {
    let mut git = Command::new("git");
    git.env_clear().envs(std::env::vars_os().filter(|(name, _)| name == "PATH"));
    git.env("HOME", sandbox.path("home")).env("GIT_CONFIG_NOSYSTEM", "1");
    git.args(["-c", "user.name=Test", "-c", "user.email=test@example.com"]);
    Outcome::of(git.current_dir(sandbox.path("p")).args(arguments.split(' ')))
}

#[track_caller]
fn git(sandbox: &Sandbox, commands: &str) -> String {
    commands.split("; ").map(|command| try_git(sandbox, command).succeeded().stdout).collect()
}

const COMMIT: &str = "add --all; commit --quiet --message=Work";

fn guid(number: u32) -> Guid {
    Guid::parse(&Sandbox::guid(number)).unwrap()
}

fn open(sandbox: &Sandbox, folder: &str) -> Project {
    Project::open(&sandbox.path(folder), &Home::at(&sandbox.path("home"))).unwrap()
}

fn graph(project: &Project, document: Guid) -> Graph {
    Graph::read(&werkbank_catalog::registry(), project.snapshot(), document).unwrap()
}

fn edit(project: &mut Project, patch: Patch) {
    project.apply(guid(1), Action::new("Edit", patch)).unwrap();
}

fn set(project: &mut Project, operator: &str, parameter: &str, value: f32) {
    edit(project, graph(project, guid(1)).set_parameter(operator, parameter, value).unwrap());
}

fn number(project: &Project, document: Guid, operator: &str, parameter: &str) -> f64 {
    let root = project.entry(document).unwrap().document().root();
    root.at(&["op", operator, parameter]).unwrap().as_number().unwrap()
}

const WALL: &str = "[graph]
root = 'soft'

# The grain.
[op.noise]
kind = 'texture.perlin'
seed = 1   # found by trial

[op.soft]
kind = 'texture.blur'
in.source = 'noise'
radius = 0.01";

/// The project `p` with the document `wall.frd`, committed on the branch `main`.
fn repository() -> Sandbox {
    let sandbox = Sandbox::default();
    sandbox.run("new p").succeeded();
    sandbox.write_texture("p/wall.frd", 1, WALL);
    git(&sandbox, &format!("init --quiet --initial-branch=main; {COMMIT}"));
    sandbox
}

#[test]
fn changing_one_parameter_changes_one_line_and_keeps_comments() {
    let sandbox = repository();
    let mut project = open(&sandbox, "p");
    set(&mut project, "noise", "seed", 2.0);
    project.save(guid(1)).unwrap();
    assert_eq!(
        git(&sandbox, "status --porcelain; diff --numstat"),
        " M wall.frd\n1\t1\twall.frd\n"
    );
    assert!(git(&sandbox, "diff").contains("\n+seed = 2   # found by trial\n"));
}

#[test]
fn branches_that_change_different_operators_merge_and_open_even_if_the_document_is_shared() {
    let sandbox = repository();
    sandbox.run("new q").succeeded();
    share(&mut open(&sandbox, "p"), guid(1), &mut open(&sandbox, "q")).unwrap();
    git(&sandbox, &format!("{COMMIT}; branch other"));
    // Each branch is one person's, who has a checkout of the other project too.
    Outcome::of(Command::new("cp").arg("-r").args(["q", "q2"].map(|it| sandbox.path(it))))
        .succeeded();
    for (branch, partner, operator, parameter, value) in
        [("other", "q2", "noise", "seed", 2.0), ("main", "q", "soft", "radius", 0.25)]
    {
        git(&sandbox, &format!("checkout --quiet {branch}"));
        let mut project = open(&sandbox, "p");
        set(&mut project, operator, parameter, value);
        project.save(guid(1)).unwrap();
        assert!(exchange([&mut project, &mut open(&sandbox, partner)]));
        git(&sandbox, COMMIT);
    }
    git(&sandbox, "merge --no-edit other");
    sandbox.run("check p").succeeded();
    let root = sandbox.path("").display().to_string();
    assert!(!git(&sandbox, "log --patch").contains(&root));
    let mut projects = [open(&sandbox, "q"), open(&sandbox, "p")];
    exchange(&mut projects);
    for project in &projects {
        let numbers = [("noise", "seed"), ("soft", "radius")];
        assert_eq!(numbers.map(|(op, key)| number(project, guid(1), op, key)), [2.0, 0.25]);
        assert_eq!(project.len(), 1);
    }
}

/// Adds an operator as the editor does: below one that is there, whose users it takes over.
fn addition(registry: &Registry, document: &Document, random: &mut fastrand::Rng) -> Patch {
    let snapshot = Snapshot::from_iter([Source::new("", document.clone())]);
    let graph = Graph::read(registry, &snapshot, document.header().guid).unwrap();
    let kind = random.choice(["texture.blur", "texture.levels", "texture.colorize"]).unwrap();
    let (_, above) = graph.nodes().nth(random.usize(..graph.nodes().len())).unwrap();
    let (kind, place) =
        (registry.declaration(kind).unwrap(), Placement::Below(above.id.to_string()));
    graph.add_operator(kind, &place, &mut || random.u64(..)).unwrap().patch
}

#[test]
fn two_branches_that_each_add_an_operator_merge_nine_times_in_ten() {
    // Each document is one trial, so one merge decides them all.
    const TRIALS: u32 = 400;
    let (sandbox, mut random) = (repository(), fastrand::Rng::with_seed(1));
    let registry = werkbank_catalog::registry();
    for number in 2..2 + TRIALS {
        let body = "[graph]\nroot = 'noise'\n\n[op.noise]\nkind = 'texture.perlin'";
        sandbox.write_texture(&format!("p/{number}.frd"), number, body);
    }
    let mut add_to_each = |count: usize| {
        for file in (2..2 + TRIALS).map(|number| format!("p/{number}.frd")) {
            let mut document = Document::parse(&sandbox.read(&file)).unwrap();
            for _ in 0..count {
                document.apply(&addition(&registry, &document, &mut random)).unwrap();
            }
            sandbox.write(&file, document.to_text());
        }
        git(&sandbox, COMMIT);
    };
    add_to_each(29);
    git(&sandbox, "checkout --quiet -b other");
    add_to_each(1);
    git(&sandbox, "checkout --quiet main");
    add_to_each(1);
    try_git(&sandbox, "merge --no-edit other");
    let conflicts = git(&sandbox, "diff --name-only --diff-filter=U").lines().count();
    let project = open(&sandbox, "p");
    let merged: Vec<_> =
        (2..2 + TRIALS).map(guid).filter(|&it| project.entry(it).is_some()).collect();
    assert_eq!((merged.len() + conflicts, project.rejected().len()), (TRIALS as usize, conflicts));
    for graph in merged.iter().map(|&document| graph(&project, document)) {
        assert_eq!((graph.nodes().len(), graph.problems().next()), (32, None));
        let root = graph.root().unwrap().node;
        assert!(graph.nodes().all(|(node, _)| graph.depends_on(root, node)));
    }
    println!("{} of {TRIALS} merged cleanly", merged.len());
    assert!(merged.len() * 10 >= TRIALS as usize * 9, "{conflicts} conflicts in {TRIALS}");
}

#[test]
fn git_checkout_while_open_reloads_what_is_clean_and_keeps_both_versions_of_the_rest() {
    let sandbox = repository();
    sandbox.write_texture("p/clean.frd", 2, WALL);
    git(&sandbox, &format!("{COMMIT}; checkout --quiet -b other"));
    for (file, number) in [("p/wall.frd", 1), ("p/clean.frd", 2), ("p/new.frd", 3)] {
        sandbox.write_texture(file, number, &WALL.replace("seed = 1", "seed = 5"));
    }
    git(&sandbox, &format!("{COMMIT}; checkout --quiet main"));
    let mut project = open(&sandbox, "p");
    set(&mut project, "noise", "seed", 2.0);
    git(&sandbox, "checkout --quiet other");
    assert!(project.refresh());
    let seed = |guid| number(&project, guid, "noise", "seed");
    let seeds: Vec<_> = project.entries().iter().map(|it| (it.name(), seed(it.guid()))).collect();
    let mine = ("Texture 1 (my version)", 2.0);
    assert_eq!(seeds, [("Texture 1", 5.0), mine, ("Texture 2", 5.0), ("Texture 3", 5.0)]);
    assert_eq!(git(&sandbox, "diff"), "");
}

#[test]
fn edits_saves_and_undo_in_one_open_clone_never_reach_the_other() {
    let sandbox = repository();
    git(&sandbox, "clone --quiet . ../clone");
    let mut both = [open(&sandbox, "p"), open(&sandbox, "clone")];
    set(&mut both[1], "noise", "seed", 7.0);
    set(&mut both[0], "noise", "seed", 2.0);
    both[0].save(guid(1)).unwrap();
    both[0].undo(guid(1)).unwrap();
    assert!(!exchange(&mut both) && !both[1].refresh());
    assert_eq!(git(&sandbox, "-C ../clone status --porcelain"), "");
    drop(both);
    let seed = |folder| number(&open(&sandbox, folder), guid(1), "noise", "seed");
    assert_eq!([seed("p"), seed("clone")], [1.0, 7.0]);
}

fn exported(sandbox: &Sandbox, document: &str) -> Vec<u8> {
    sandbox.run(&format!("export {document} -o out.png --size 64 --depth 16")).succeeded();
    sandbox.read("out.png")
}

#[test]
fn moved_operators_and_a_pack_in_another_home_give_the_same_bytes() {
    let (sandbox, registry) = (Sandbox::default(), werkbank_catalog::registry());
    sandbox.run("new p --gallery").succeeded();
    let expected = exported(&sandbox, "p/old-bricks.frd");
    sandbox.run("import p out.png").succeeded();
    let data = format!(
        "data.picture = 'data/{}'",
        sandbox.names("p/data").iter().find(|it| it.ends_with(".png")).unwrap()
    );
    let operator = "graph.root = 'a'\n[op.a]\nkind = 'texture.picture'\ndata = 'picture'";
    sandbox.write_texture("p/out.frd", 1, &format!("{data}\n{operator}"));
    let picture = exported(&sandbox, "p/out.frd");
    let mut project = open(&sandbox, "p");
    let [bricks, imported] =
        ["p/old-bricks.frd", "p/out.frd"].map(|it| project.document_at(&sandbox.path(it)).unwrap());
    let parts =
        project.move_operators(&registry, bricks, "wall", Destination::New("Parts")).unwrap();
    let pictures = graph(&project, imported);
    let source = pictures.nodes().find(|(_, node)| !node.data_aliases().is_empty()).unwrap().1;
    for (from, operator) in [(bricks, "height"), (imported, &source.id)] {
        project.move_operators(&registry, from, operator, Destination::Document(parts)).unwrap();
        project.save(from).unwrap();
    }
    assert!(
        project.unsaved().is_empty() && project.entry(imported).unwrap().header().data.is_empty()
    );

    sandbox.run("pack p -o p.zip").succeeded();
    let elsewhere = Sandbox::default();
    elsewhere.write("p.zip", sandbox.read("p.zip"));
    drop((project, sandbox));
    elsewhere.run("unpack p.zip q").succeeded();
    elsewhere.run("unpack p.zip q").failed_saying(&["q: already exists"]);
    elsewhere.run("check q").succeeded();
    elsewhere.run("pack q/out.frd -o x.zip").failed_saying(&["out.frd", "folder"]);
    assert!(exported(&elsewhere, "q/old-bricks.frd") == expected);
    assert!(exported(&elsewhere, "q/out.frd") == picture);
}

#[test]
fn operators_move_only_between_free_documents_and_undo_takes_both_back() {
    let (sandbox, registry) = (repository(), werkbank_catalog::registry());
    sandbox.write_texture("p/library.frd", 2, WALL);
    let mut project = open(&sandbox, "p");
    let library = Destination::Document(guid(2));
    for path in ["p/wall.frd", "p/library.frd"].map(|file| sandbox.path(file)) {
        let free = fs::metadata(&path).unwrap().permissions();
        let mut locked = free.clone();
        locked.set_readonly(true);
        fs::set_permissions(&path, locked).unwrap();
        project.refresh();
        let outcome = project.move_operators(&registry, guid(1), "noise", library);
        assert!(matches!(outcome, Err(Error::Locked { lock: Lock::ReadOnlyFile, .. })));
        fs::set_permissions(&path, free).unwrap();
    }
    project.move_operators(&registry, guid(1), "nothing", Destination::New("Empty")).unwrap_err();
    assert_eq!((project.len(), project.unsaved().len()), (2, 0));
    project.move_operators(&registry, guid(1), "noise", library).unwrap();
    assert_eq!(project.unsaved().len(), 2);
    project.undo(guid(2)).unwrap();
    assert_eq!(project.unsaved().len(), 0);
}

#[test]
fn a_zip_that_git_made_opens() {
    let sandbox = repository();
    git(&sandbox, "archive --prefix=p-main/ --output=../p.zip HEAD");
    sandbox.run("unpack p.zip q").succeeded();
    assert_eq!(sandbox.read("q/wall.frd"), sandbox.read("p/wall.frd"));
}

#[test]
fn paint_that_git_cannot_see_fails_the_check_until_the_project_is_opened() {
    let sandbox = Sandbox::default();
    sandbox.run("new p").succeeded();
    sandbox.drive("p", "key Ctrl+N; click Painting; type Mask; key Enter; expect Canvas");
    git(&sandbox, &format!("init --quiet; {COMMIT}"));
    sandbox.drive("p/mask.frd", "stroke Canvas 0,0 50,0; key Ctrl+S");
    sandbox.run("export p/mask.frd -o here.png").succeeded();
    git(&sandbox, "commit --quiet --all --message=Paint; clean --quiet --force -d");
    let checked = sandbox.run("check p");
    let words = ["p/mask.frd: data/", ".frt is only in data/undo", "1 problem"];
    assert!(checked.status == Some(1) && words.iter().all(|it| checked.stderr.contains(it)));

    sandbox.drive("p", "expect Mask");
    sandbox.run("check p").succeeded();
    git(&sandbox, &format!("{COMMIT}; clone --quiet . ../clone"));
    sandbox.run("export clone/mask.frd -o there.png").succeeded();
    assert!(sandbox.read("here.png") == sandbox.read("there.png"));
}
