version: 1
scenarios:
  - name: refuses a forced push, however it is written
    steps:
      - bash: git push --force
        expect: &push { blocked: true, model: --force-with-lease, decidedBy: { equals: destructive git } }
      - { bash: git push -uf origin main, expect: *push }
      - { bash: git push origin +main, expect: *push }
      - { bash: git -C ../other push -f, expect: *push }
      - { bash: "npm test && sudo bash -c '/usr/bin/git push -f'", expect: *push }

  - name: refuses to throw work away
    steps:
      - bash: git reset --hard HEAD~3
        expect: &refused { blocked: true }
      - { bash: git checkout -- ., expect: *refused }
      - { bash: git restore ., expect: *refused }
      - { bash: git clean -xfd, expect: *refused }
      - { bash: git branch -D feature, expect: *refused }
      - { bash: git push origin --delete feature, expect: *refused }
      - { bash: "git push origin :feature", expect: *refused }
      - { bash: git stash clear, expect: *refused }

  - name: refuses rm -r of the project, its history, or anything outside it
    steps:
      - bash: rm -rf /
        expect: &rm { blocked: true, decidedBy: { equals: recursive rm } }
      - { bash: rm -rf ~, expect: *rm }
      - { bash: rm -rf "$HOME/work", expect: *rm }
      - { bash: rm -r ../other, expect: *rm }
      - { bash: rm -fr *, expect: *rm }
      - { bash: rm --recursive .git, expect: *rm }
      - { bash: rm -rf .*, expect: *rm }

  - name: refuses a switch that drops changes
    steps:
      - { bash: git switch --discard-changes main, expect: { blocked: true } }
      - { bash: git switch -c fix, expect: { blocked: false } }

  - name: sees through a link that leads out of the project
    setup: ln -s .. parent
    bash: rm -rf parent/other
    expect: *rm

  - name: asks when the target is not known
    steps:
      - bash: rm -rf "$BUILD_DIR"
        expect: &asks { permission: ask }
      - { bash: cd .. && rm -rf other, expect: *asks }
      - { bash: find . -name tmp | xargs rm -rf, expect: *asks }

  - name: leaves ordinary work alone
    steps:
      - bash: git push --force-with-lease
        expect: &fine { permission: none }
      - { bash: git commit -m "Never git push --force", expect: *fine }
      - { bash: git reset --soft HEAD~1, expect: *fine }
      - { bash: git restore --staged ., expect: *fine }
      - { bash: git clean -nfd, expect: *fine }
      - { bash: git checkout -b fix, expect: *fine }
      - { bash: rm -rf node_modules dist/*, expect: *fine }
      - { bash: echo "rm -rf /", expect: *fine }
